-- planfuzz case, format 1
-- target: builtin
-- enable: push_table_through_subquery
-- expected: 2 rows
--   (1, 10)
--   (1, 10)

-- Two distinct keys are one number after the cast.
CREATE TABLE p (k VARCHAR PRIMARY KEY);
INSERT INTO p VALUES ('1'), ('01');
CREATE TABLE s (g INT, x INT);
INSERT INTO s VALUES (1, 10);

SELECT g, m
FROM p
JOIN (SELECT g, sum(x) AS m FROM s GROUP BY g) a ON CAST(k AS INT) = g;

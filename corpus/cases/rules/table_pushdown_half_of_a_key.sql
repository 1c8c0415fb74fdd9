-- planfuzz case, format 1
-- target: builtin
-- enable: push_table_through_subquery
-- expected: 2 rows
--   (1, 10)
--   (1, 10)

-- The join uses one column of a key of two, which repeats.
CREATE TABLE p (k INT, j INT, PRIMARY KEY (k, j));
INSERT INTO p VALUES (1, 1), (1, 2);
CREATE TABLE s (g INT, x INT);
INSERT INTO s VALUES (1, 10);

SELECT g, m
FROM p
JOIN (SELECT g, sum(x) AS m FROM s GROUP BY g) a ON k = g;

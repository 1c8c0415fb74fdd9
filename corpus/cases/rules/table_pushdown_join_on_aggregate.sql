-- planfuzz case, format 1
-- target: builtin
-- enable: push_table_through_subquery
-- expected: no rows

-- The join is on a maximum, which needs every row of its group.
CREATE TABLE p (k INT PRIMARY KEY);
INSERT INTO p VALUES (1);
CREATE TABLE s (g INT, x INT);
INSERT INTO s VALUES (1, 1), (1, 2);

SELECT g, m
FROM p
JOIN (SELECT g, max(x) AS m FROM s GROUP BY g) a ON k = m;

-- planfuzz case, format 1
-- target: builtin
-- enable: push_table_through_subquery
-- expected: no rows

-- The LIMIT picks its group before the join sees any.
CREATE TABLE p (k INT PRIMARY KEY);
INSERT INTO p VALUES (2);
CREATE TABLE s (g INT, x INT);
INSERT INTO s VALUES (1, 10), (2, 20);

SELECT g, m
FROM p
JOIN (SELECT g, sum(x) AS m FROM s GROUP BY g ORDER BY g LIMIT 1) a ON k = g;

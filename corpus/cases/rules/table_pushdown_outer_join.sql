-- planfuzz case, format 1
-- target: builtin
-- enable: push_table_through_subquery
-- expected: 1 row
--   (2, NULL)

-- The outer join keeps the row that has no group.
CREATE TABLE p (k INT PRIMARY KEY);
INSERT INTO p VALUES (2);
CREATE TABLE s (g INT, x INT);
INSERT INTO s VALUES (1, 10);

SELECT k, m
FROM p
LEFT JOIN (SELECT g, sum(x) AS m FROM s GROUP BY g) a ON k = g;

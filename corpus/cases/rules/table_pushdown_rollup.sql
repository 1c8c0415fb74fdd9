-- planfuzz case, format 1
-- target: builtin
-- enable: push_table_through_subquery
-- expected: 1 row
--   (1, 10)

-- The total row of the ROLLUP has a NULL key and joins nothing.
CREATE TABLE p (k INT PRIMARY KEY);
INSERT INTO p VALUES (1);
CREATE TABLE s (g INT, x INT);
INSERT INTO s VALUES (1, 10);

SELECT g, m
FROM p
JOIN (SELECT g, sum(x) AS m FROM s GROUP BY ROLLUP (g)) a ON k = g;

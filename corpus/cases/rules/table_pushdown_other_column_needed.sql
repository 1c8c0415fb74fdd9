-- planfuzz case, format 1
-- target: builtin
-- enable: push_table_through_subquery
-- expected: no rows

-- The condition also compares another column of the table with the aggregate.
CREATE TABLE p (k INT PRIMARY KEY, cap INT);
INSERT INTO p VALUES (1, 5);
CREATE TABLE s (g INT, x INT);
INSERT INTO s VALUES (1, 10);

SELECT g, m
FROM p
JOIN (SELECT g, sum(x) AS m FROM s GROUP BY g) a ON k = g AND m < cap;

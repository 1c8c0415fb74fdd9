-- planfuzz case, format 1
-- target: builtin
-- enable: push_table_through_subquery
-- expected: 2 rows
--   (NULL, 10)
--   (NULL, 10)

-- UNIQUE allows two NULLs, and the null-safe comparison matches both.
CREATE TABLE p (k INT UNIQUE);
INSERT INTO p VALUES (NULL), (NULL);
CREATE TABLE s (g INT, x INT);
INSERT INTO s VALUES (NULL, 10);

SELECT g, m
FROM p
JOIN (SELECT g, sum(x) AS m FROM s GROUP BY g) a ON k IS NOT DISTINCT FROM g;

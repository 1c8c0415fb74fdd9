-- planfuzz case, format 1
-- target: builtin
-- expected: no rows

-- The filter stands above a LIMIT, which must choose among all of the CTE's rows.
CREATE TABLE t (a INT);
INSERT INTO t VALUES (1), (2);

WITH c AS MATERIALIZED (SELECT a FROM t)
SELECT a
FROM (SELECT a FROM c ORDER BY a LIMIT 1) x
WHERE a = 2;

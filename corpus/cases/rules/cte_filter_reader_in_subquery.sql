-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (1, 1)

-- The scalar subquery reads the CTE too, with a filter of its own.
CREATE TABLE t (a INT);
INSERT INTO t VALUES (1), (2);

WITH c AS MATERIALIZED (SELECT a FROM t)
SELECT a, (SELECT count(*) FROM c WHERE a = 2)
FROM c
WHERE a = 1;

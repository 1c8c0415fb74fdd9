-- planfuzz case, format 1
-- target: builtin
-- expected: 2 rows
--   (1)
--   (2)

-- The second CTE reads the first, with a filter of its own.
CREATE TABLE t (a INT);
INSERT INTO t VALUES (1), (2);

WITH c AS MATERIALIZED (SELECT a FROM t), d AS MATERIALIZED (SELECT a FROM c WHERE a = 2)
SELECT a
FROM c
WHERE a = 1
UNION ALL
SELECT a
FROM d;

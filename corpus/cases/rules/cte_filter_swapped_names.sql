-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (2, 1)

-- The reader swaps the column names: its a is the CTE's b.
CREATE TABLE t (a INT, b INT);
INSERT INTO t VALUES (1, 2);

WITH c AS MATERIALIZED (SELECT a, b FROM t)
SELECT a, b
FROM c AS x(b, a)
WHERE a = 2;

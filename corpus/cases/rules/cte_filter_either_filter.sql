-- planfuzz case, format 1
-- target: builtin
-- expected: 2 rows
--   (1)
--   (2)

-- The two readers want different rows, so the CTE must keep the rows of both.
CREATE TABLE t (a INT);
INSERT INTO t VALUES (1), (2);

WITH c AS MATERIALIZED (SELECT a FROM t)
SELECT a
FROM c
WHERE a = 1
UNION ALL
SELECT a
FROM c
WHERE a = 2;

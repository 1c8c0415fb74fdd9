-- planfuzz case, format 1
-- target: builtin
-- expected: 3 rows
--   (1)
--   (1)
--   (2)

-- One reader has no filter and needs the whole CTE.
CREATE TABLE t (a INT);
INSERT INTO t VALUES (1), (2);

WITH c AS MATERIALIZED (SELECT a FROM t)
SELECT a
FROM c
WHERE a = 1
UNION ALL
SELECT a
FROM c;

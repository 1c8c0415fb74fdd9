-- planfuzz case, format 1
-- target: builtin
-- expected: 2 rows
--   (1)
--   (2)

-- A row can pass by the subquery alone, so the other half of the OR restricts nothing.
CREATE TABLE t (a INT);
INSERT INTO t VALUES (1), (2);
CREATE TABLE s (b INT);
INSERT INTO s VALUES (2);

WITH c AS MATERIALIZED (SELECT a FROM t)
SELECT a
FROM c
WHERE a = 1 OR a IN (SELECT b FROM s);

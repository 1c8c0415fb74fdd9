-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (3)

-- The table is read on both sides, and the two readings must not be confused.
CREATE TABLE t (a INT);
INSERT INTO t VALUES (1), (2);

SELECT k
FROM (SELECT DISTINCT a + 1 AS k FROM t) x
WHERE NOT EXISTS (SELECT 1 FROM t WHERE t.a = k);

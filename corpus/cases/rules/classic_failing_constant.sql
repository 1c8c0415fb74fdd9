-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (0)

-- The cast that would fail is in a branch that no row takes.
CREATE TABLE t (a INT);
INSERT INTO t VALUES (1);

SELECT CASE WHEN a = 1 THEN 0 ELSE CAST('x' AS INT) END
FROM t;

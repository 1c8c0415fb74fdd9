-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (1)

-- Rows that differ in one column are unequal, even with a NULL in another.
CREATE TABLE t (a INT, k INT);
INSERT INTO t VALUES (1, 2);
CREATE TABLE s (b INT, k INT);
INSERT INTO s VALUES (NULL, 3);

SELECT a
FROM t
WHERE NOT EXISTS (SELECT 1 FROM s WHERE (a = b AND t.k = s.k) IS NOT FALSE);

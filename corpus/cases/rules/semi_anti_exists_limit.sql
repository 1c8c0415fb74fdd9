-- planfuzz case, format 1
-- target: builtin
-- expected: 2 rows
--   (1)
--   (2)

-- The LIMIT applies anew for each outer row.
CREATE TABLE t (a INT);
INSERT INTO t VALUES (1), (2);
CREATE TABLE s (b INT);
INSERT INTO s VALUES (1), (2);

SELECT a
FROM t
WHERE EXISTS (SELECT b FROM s WHERE b = a ORDER BY b LIMIT 1);

-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (1)

-- An aggregate without keys has a row even when nothing matches.
CREATE TABLE t (a INT);
INSERT INTO t VALUES (1);
CREATE TABLE s (b INT);
INSERT INTO s VALUES (2);

SELECT a
FROM t
WHERE EXISTS (SELECT count(*) FROM s WHERE b = a);

-- planfuzz case, format 1
-- target: builtin
-- expected: no rows

-- A NULL in the subquery keeps NOT IN from ever being true.
CREATE TABLE t (a INT);
INSERT INTO t VALUES (1);
CREATE TABLE s (b INT);
INSERT INTO s VALUES (NULL);

SELECT a
FROM t
WHERE a NOT IN (SELECT b FROM s);

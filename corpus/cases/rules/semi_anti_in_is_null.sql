-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (1)

-- IN is NULL here, which EXISTS can never be.
CREATE TABLE t (a INT);
INSERT INTO t VALUES (1);
CREATE TABLE s (b INT);
INSERT INTO s VALUES (NULL);

SELECT a
FROM t
WHERE (a IN (SELECT b FROM s)) IS NULL;

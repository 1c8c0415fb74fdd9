-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (1)

-- A NULL in the correlation leaves the subquery empty, and NOT IN true.
CREATE TABLE t (a INT, k INT);
INSERT INTO t VALUES (1, 2);
CREATE TABLE s (b INT, k INT);
INSERT INTO s VALUES (1, NULL);

SELECT a
FROM t
WHERE a NOT IN (SELECT b FROM s WHERE s.k = t.k);

-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (2)

-- Several values of b pass the inequality and count into one group.
CREATE TABLE t (a INT);
INSERT INTO t VALUES (2);
CREATE TABLE s (g INT, b INT);
INSERT INTO s VALUES (0, 0), (0, 1);

SELECT a
FROM t
WHERE a IN (SELECT count(*) FROM s WHERE b < a GROUP BY g);

-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (1, 1)

-- A row is dropped only if both halves of the condition hold together.
CREATE TABLE t (a INT);
INSERT INTO t VALUES (1);
CREATE TABLE s (b INT);
INSERT INTO s VALUES (1);

SELECT a, n
FROM (SELECT a, count(*) AS n FROM t GROUP BY a) x
WHERE NOT EXISTS (SELECT 1 FROM s WHERE b = a AND n > 5);

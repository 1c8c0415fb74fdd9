-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (2, 2)

-- The rows are numbered before IN removes any.
CREATE TABLE t (a INT);
INSERT INTO t VALUES (1), (2);
CREATE TABLE s (b INT);
INSERT INTO s VALUES (2);

SELECT a, n
FROM (SELECT a, row_number() OVER (ORDER BY a) AS n FROM t) x
WHERE a IN (SELECT b FROM s);

-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (2, 2)

-- The window counts the row that the filter then removes.
CREATE TABLE t (a INT);
INSERT INTO t VALUES (1), (2);

SELECT a, n
FROM (SELECT a, count(*) OVER () AS n FROM t) x
WHERE a = 2;

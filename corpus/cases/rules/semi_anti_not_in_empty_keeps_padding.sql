-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (1, NULL)

-- NOT IN an empty subquery is true for NULL too, so the join stays outer.
CREATE TABLE t (a INT);
INSERT INTO t VALUES (1);
CREATE TABLE r (c INT);
INSERT INTO r VALUES (2);
CREATE TABLE s (b INT);

SELECT a, c
FROM t
LEFT JOIN r ON a = c
WHERE c NOT IN (SELECT b FROM s);

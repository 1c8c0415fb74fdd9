-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (0)

-- A count of no rows is 0, not NULL.
CREATE TABLE t (a INT);
INSERT INTO t VALUES (1);
CREATE TABLE r (c INT);
INSERT INTO r VALUES (2);

SELECT (SELECT count(*) FROM r WHERE c = a)
FROM t;

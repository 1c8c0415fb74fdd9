-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (NULL)

-- With GROUP BY, no rows give no group, and the subquery is NULL.
CREATE TABLE t (a INT);
INSERT INTO t VALUES (1);
CREATE TABLE r (c INT);
INSERT INTO r VALUES (2);

SELECT (SELECT count(*) FROM r WHERE c = a GROUP BY c)
FROM t;

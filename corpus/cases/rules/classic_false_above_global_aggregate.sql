-- planfuzz case, format 1
-- target: builtin
-- expected: no rows

-- The filter removes the one row that the aggregate always has.
CREATE TABLE t (a INT);
INSERT INTO t VALUES (1);

SELECT n
FROM (SELECT count(*) AS n FROM t) x
WHERE 1 = 0;

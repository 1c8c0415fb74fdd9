-- planfuzz case, format 1
-- target: builtin
-- expected: no rows

-- EXISTS removes the aggregate's only row. Below the aggregate it could not.
CREATE TABLE t (a INT);
INSERT INTO t VALUES (1);
CREATE TABLE s (b INT);

SELECT n
FROM (SELECT count(*) AS n FROM t) x
WHERE EXISTS (SELECT 1 FROM s);

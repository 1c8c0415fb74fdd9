-- planfuzz case, format 1
-- target: builtin
-- expected: no rows

-- The LIMIT picks its row before the filter rejects it.
CREATE TABLE t (a INT);
INSERT INTO t VALUES (1), (2);

SELECT a
FROM (SELECT a FROM t ORDER BY a LIMIT 1) x
WHERE a = 2;

-- planfuzz case, format 1
-- target: builtin
-- expected: no rows

-- With a NULL a, neither a = 1 nor a <> 1 holds.
CREATE TABLE t (a INT, b INT);
INSERT INTO t VALUES (NULL, 3);

SELECT b
FROM t
WHERE a = 1 OR (a <> 1 AND b = 3);

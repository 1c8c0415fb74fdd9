-- planfuzz case, format 1
-- target: builtin
-- expected: no rows

-- The row has a partner, so it is not padded and fails IS NULL.
CREATE TABLE t (a INT);
INSERT INTO t VALUES (1);
CREATE TABLE r (c INT);
INSERT INTO r VALUES (1);

SELECT a, c
FROM t
LEFT JOIN r ON a = c
WHERE c IS NULL;

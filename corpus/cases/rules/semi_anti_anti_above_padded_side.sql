-- planfuzz case, format 1
-- target: builtin
-- expected: no rows

-- The joined row is dropped. Dropping its right half would pad it instead.
CREATE TABLE t (a INT);
INSERT INTO t VALUES (1);
CREATE TABLE r (c INT);
INSERT INTO r VALUES (1);
CREATE TABLE s (b INT);
INSERT INTO s VALUES (1);

SELECT a, c
FROM t
LEFT JOIN r ON a = c
WHERE NOT EXISTS (SELECT 1 FROM s WHERE b = c);

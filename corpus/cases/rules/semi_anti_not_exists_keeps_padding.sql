-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (1, NULL)

-- A padded row passes NOT EXISTS, so the join stays outer.
CREATE TABLE t (a INT);
INSERT INTO t VALUES (1);
CREATE TABLE r (c INT);
INSERT INTO r VALUES (2);
CREATE TABLE s (b INT);
INSERT INTO s VALUES (3);

SELECT a, c
FROM t
LEFT JOIN r ON a = c
WHERE NOT EXISTS (SELECT 1 FROM s WHERE b = c);

-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (1)

-- The outer join pads a NOT NULL column with NULL.
CREATE TABLE t (a INT);
INSERT INTO t VALUES (1);
CREATE TABLE r (c INT NOT NULL);
INSERT INTO r VALUES (2);

SELECT a
FROM t
LEFT JOIN r ON a = c
WHERE c IS NULL;

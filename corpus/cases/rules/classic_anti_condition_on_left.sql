-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (1)

-- A left row that fails the subquery's condition is kept.
CREATE TABLE t (a INT);
INSERT INTO t VALUES (1);
CREATE TABLE r (c INT);
INSERT INTO r VALUES (1);

SELECT a
FROM t
WHERE NOT EXISTS (SELECT 1 FROM r WHERE c = a AND a > 5);

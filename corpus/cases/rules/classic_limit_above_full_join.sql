-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (1, 1)

-- Cutting one side short would leave rows of the other unmatched.
CREATE TABLE t (a INT);
INSERT INTO t VALUES (1), (2);
CREATE TABLE r (c INT);
INSERT INTO r VALUES (1), (2);

SELECT a, c
FROM t
FULL JOIN r ON a = c
ORDER BY a NULLS FIRST LIMIT 1;

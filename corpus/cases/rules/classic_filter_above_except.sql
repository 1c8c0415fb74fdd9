-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (2)

-- The filter must apply to the left input of EXCEPT.
CREATE TABLE t (a INT);
INSERT INTO t VALUES (1), (2);
CREATE TABLE r (c INT);
INSERT INTO r VALUES (1);

SELECT a
FROM (SELECT a FROM t EXCEPT SELECT c FROM r) x
WHERE a = 2;

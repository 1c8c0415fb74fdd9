-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row, one of several legal answers
--   (2)

-- Both zeros form one group, so its count is never 1. Either may stand for it.
CREATE TABLE t (a DOUBLE);
INSERT INTO t VALUES (CAST('0.0' AS DOUBLE)), (CAST('-0.0' AS DOUBLE));

SELECT n
FROM (SELECT a, count(*) AS n FROM t GROUP BY a) x
WHERE CAST(a AS VARCHAR) = '0.0';

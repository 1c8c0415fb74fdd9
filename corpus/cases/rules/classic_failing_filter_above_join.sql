-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (1)

-- The join drops the row on which the filter's cast would fail.
CREATE TABLE t (k INT, s VARCHAR);
INSERT INTO t VALUES (1, '5'), (2, 'x');
CREATE TABLE r (c INT);
INSERT INTO r VALUES (1);

WITH j AS MATERIALIZED (SELECT k, s FROM t JOIN r ON k = c)
SELECT k
FROM j
WHERE CAST(s AS INT) > 0;

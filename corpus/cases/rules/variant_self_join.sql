-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (6)

-- Both sides have a column v, and the right one is meant.
CREATE TABLE t (k INT, v VARIANT);
INSERT INTO t VALUES (1, CAST(JSON '{"p":5}' AS VARIANT)), (2, CAST(JSON '{"p":6}' AS VARIANT));

SELECT CAST(variant_extract(y.v, 'p') AS INT)
FROM t x
JOIN t y ON x.k < y.k;

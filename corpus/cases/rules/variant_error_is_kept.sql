-- planfuzz case, format 1
-- target: builtin
-- expected: an error

-- The cast fails on a row that the result needs.
CREATE TABLE t (k INT, v VARIANT);
INSERT INTO t VALUES (1, CAST(JSON '{"p":5}' AS VARIANT)), (2, CAST(JSON '{"p":"x"}' AS VARIANT));

SELECT max(CAST(variant_extract(v, 'p') AS INT))
FROM t;

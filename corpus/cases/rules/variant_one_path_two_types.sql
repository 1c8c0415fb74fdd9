-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (1, 1.25)

-- One member is read as two types, and only the integer is rounded.
CREATE TABLE t (v VARIANT);
INSERT INTO t VALUES (CAST(JSON '{"p":1.25}' AS VARIANT));

SELECT max(CAST(variant_extract(v, 'p') AS INT)), max(CAST(variant_extract(v, 'p') AS DOUBLE))
FROM t;

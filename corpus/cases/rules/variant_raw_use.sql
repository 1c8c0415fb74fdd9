-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (1, NULL)

-- count(v) needs the whole variant, which is there though the member is not.
CREATE TABLE t (v VARIANT);
INSERT INTO t VALUES (CAST(JSON '{"q":1}' AS VARIANT));

SELECT count(v), max(CAST(variant_extract(v, 'p') AS INT))
FROM t;

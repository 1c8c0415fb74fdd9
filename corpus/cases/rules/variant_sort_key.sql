-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (1)

-- The extracted sort key is no part of the result.
CREATE TABLE t (k INT, v VARIANT);
INSERT INTO t VALUES (1, CAST(JSON '{"p":5}' AS VARIANT));

SELECT k
FROM t
ORDER BY CAST(variant_extract(v, 'p') AS INT);

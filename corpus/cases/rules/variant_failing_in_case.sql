-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (5)

-- The CASE skips the row on which the cast would fail.
CREATE TABLE t (k INT, v VARIANT);
INSERT INTO t VALUES (1, CAST(JSON '{"p":5}' AS VARIANT)), (2, CAST(JSON '{"p":"x"}' AS VARIANT));

SELECT sum(CASE WHEN k = 1 THEN CAST(variant_extract(v, 'p') AS INT) END)
FROM t;

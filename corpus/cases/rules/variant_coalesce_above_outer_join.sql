-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (0)

-- COALESCE must also replace the NULL that the join pads with.
CREATE TABLE t (k INT, v VARIANT);
INSERT INTO t VALUES (1, CAST(JSON '{"p":5}' AS VARIANT));
CREATE TABLE s (k INT);
INSERT INTO s VALUES (3);

SELECT coalesce(CAST(variant_extract(v, 'p') AS INT), 0)
FROM s
LEFT JOIN t ON t.k = s.k;

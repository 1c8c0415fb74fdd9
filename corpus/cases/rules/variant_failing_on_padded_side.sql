-- planfuzz case, format 1
-- target: builtin
-- expected: 2 rows
--   (1, 5)
--   (3, NULL)

-- The row on which the cast would fail has no partner in the outer join.
CREATE TABLE t (k INT, v VARIANT);
INSERT INTO t VALUES (1, CAST(JSON '{"p":5}' AS VARIANT)), (2, CAST(JSON '{"p":"x"}' AS VARIANT));
CREATE TABLE s (k INT);
INSERT INTO s VALUES (1), (3);

SELECT s.k, CAST(variant_extract(v, 'p') AS INT)
FROM s
LEFT JOIN t ON t.k = s.k;

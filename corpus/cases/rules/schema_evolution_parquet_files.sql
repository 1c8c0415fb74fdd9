-- planfuzz case, format 1
-- target: builtin
-- fires: adapt_scan_predicate
-- expected: 2 rows
--   (10)
--   (30)

-- The first file has no box.h, and a narrower box.w.
COPY (SELECT 10 AS id, {'w': 1} AS box) TO 'first.parquet';
COPY (FROM (VALUES (20, {'w': 7000000000, 'h': 1}), (30, {'w': 8, 'h': 8})) v(id, box)) TO 'second.parquet';

SELECT id
FROM read_parquet(['first.parquet', 'second.parquet'], union_by_name = true)
WHERE box.h > 3 OR box.w < 3;

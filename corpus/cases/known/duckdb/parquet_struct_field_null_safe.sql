-- known: parquet_struct_field_null_safe
-- planfuzz case, format 1
-- id: 00b95fa712
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: crash
-- reason: the engine crashed
-- blame: expression_rewriter, filter_pushdown
-- step: filter_pushdown
-- step is: proved
-- needs: a file whose column has another type than its table's, IS [NOT] DISTINCT FROM, a Parquet table, a STRUCT, an empty table, a filter
-- seed: 7
-- index: 2109
-- error: "INTERNAL Error: Comparison on NULL values"

COPY (
  SELECT CAST(NULL AS STRUCT(x INTEGER, y DATE, z STRUCT(x INTEGER, y DATE))) AS c WHERE FALSE
) TO 't-0.parquet';
COPY (
  SELECT CAST(NULL AS STRUCT(z STRUCT(x INTEGER, y DATE), y DATE)) AS c WHERE FALSE
) TO 't-1.parquet';
CREATE VIEW t AS
SELECT CAST(c AS STRUCT(x INTEGER, y DATE, z STRUCT(x INTEGER, y DATE))) AS c
FROM read_parquet(['t-0.parquet', 't-1.parquet'], union_by_name = true);

SELECT c FROM t WHERE c.y IS NOT DISTINCT FROM NULL;

-- planfuzz data: {"sql":"1867cce68ac7f7aa","sum":"b3817938417e2f2d","data":{"case":{"query":{"filter":{"cond":{"args":[{"args":[{"id":8,"name":"c","op":"column","type":"STRUCT(\"x\" INTEGER, \"y\" DATE, \"z\" STRUCT(\"x\" INTEGER, \"y\" DATE))"}],"name":"y","op":"field","type":"DATE"},{"op":"literal","type":"DATE"}],"op":"is_not_distinct","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":8,"name":"c","type":"STRUCT(\"x\" INTEGER, \"y\" DATE, \"z\" STRUCT(\"x\" INTEGER, \"y\" DATE))"}],"sources":["c"],"table":"t"}}}},"tables":[{"columns":[{"name":"c","type":"STRUCT(\"x\" INTEGER, \"y\" DATE, \"z\" STRUCT(\"x\" INTEGER, \"y\" DATE))"}],"files":[{"columns":[{"name":"c","type":"STRUCT(\"x\" INTEGER, \"y\" DATE, \"z\" STRUCT(\"x\" INTEGER, \"y\" DATE))"}]},{"columns":[{"name":"c","type":"STRUCT(\"z\" STRUCT(\"x\" INTEGER, \"y\" DATE), \"y\" DATE)"}]}],"name":"t"}]},"step_diff":"@@ -1,2 +1 @@\n-FILTER: expression=(struct_extract(c, 'y') IS NOT DISTINCT FROM NULL::DATE)\n-  READ_PARQUET: function=READ_PARQUET\n+READ_PARQUET: filters=(struct_extract(c, 'y') IS NOT DISTINCT FROM NULL::DATE); function=READ_PARQUET\n"}}

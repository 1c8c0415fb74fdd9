-- known: top_k_filter_on_constant_columns
-- planfuzz case, format 1
-- id: 58a42eb34c
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- blame: datafusion.execution.parquet.pushdown_filters, datafusion.optimizer.enable_topk_dynamic_filter_pushdown
-- step is: after the optimizer
-- needs: a LIMIT, the setting datafusion.execution.parquet.pushdown_filters (off by default), a Parquet table, a computed key that sorts or groups, ORDER BY
-- seed: 63
-- index: 1045
-- error: Parquet error: External: Compute error: Error evaluating filter predicate: Internal("PhysicalExpr Column references column 'b' at index 1 (zero-based) but input schema only has 0 columns: []")
-- expected: 1 row
--   (0, true)

COPY (SELECT CAST(0 AS INTEGER) AS a, TRUE AS b) TO 't-files/0.parquet';
COPY (SELECT CAST(0 AS INTEGER) AS a, TRUE AS b) TO 't-files/1.parquet';
CREATE EXTERNAL TABLE t (a INTEGER, b BOOLEAN)
STORED AS PARQUET LOCATION 't-files/';
SET datafusion.execution.parquet.pushdown_filters = true;

SELECT a, b FROM t ORDER BY b AND a IS NULL, a LIMIT 1;

-- planfuzz data: {"sql":"7951dd3161b0d61a","sum":"36c7f30c0c5ff67e","data":{"case":{"query":{"limit":{"count":1,"input":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"},{"id":2,"name":"b","type":"BOOLEAN"}],"sources":["a","b"],"table":"t"}},"order":[{"expr":{"args":[{"id":2,"name":"b","op":"column","type":"BOOLEAN"},{"args":[{"id":1,"name":"a","op":"column","type":"INTEGER"}],"op":"is_null","type":"BOOLEAN"}],"op":"and","type":"BOOLEAN"}},{"expr":{"id":1,"name":"a","op":"column","type":"INTEGER"}}]}},"settings":{"datafusion.execution.parquet.pushdown_filters":"true"},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"BOOLEAN"}],"files":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"BOOLEAN"}],"rows":[[0,true]]},{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"BOOLEAN"}],"rows":[[0,true]]}],"name":"t","rows":[[0,true],[0,true]]}]},"expected":[[0,true]],"ordered":true,"dialect":{"default_null_order":true}}}

-- known: distinct_aggregate_repeated_argument
-- planfuzz case, format 1
-- id: 941f99c126
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- blame: single_distinct_aggregation_to_group_by
-- step: single_distinct_aggregation_to_group_by
-- step is: proved
-- needs: DISTINCT in an aggregate, an aggregation, a call of covar, an empty table
-- seed: 5
-- index: 137
-- error: "Optimizer rule 'single_distinct_aggregation_to_group_by' failed\ncaused by\nInternal error: Assertion failed: args.len() == 1 (left: 2, right: 1): DISTINCT aggregate should have exactly one argument.\nThis issue was likely caused by a bug in DataFusion's code. Please help us to resolve this by filing a bug report in our issue tracker: https://github.com/apache/datafusion/issues"
-- expected: 1 row
--   (NULL)

CREATE TABLE t (b INTEGER);

SELECT CAST(CAST(covar(DISTINCT b, b) + 0.3183 AS REAL) AS DOUBLE)
FROM t;

-- planfuzz data: {"sql":"152ad2d28b35cf57","sum":"4c1b45c5ceb44be4","data":{"case":{"query":{"aggregate":{"aggs":[{"args":[{"id":10,"name":"b","op":"column","type":"INTEGER"},{"id":10,"name":"b","op":"column","type":"INTEGER"}],"col":{"id":8,"name":"r","type":"DOUBLE"},"distinct":true,"func":"covar()"}],"input":{"scan":{"cols":[{"id":10,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"t"}}}},"tables":[{"columns":[{"name":"b","type":"INTEGER"}],"name":"t"}]},"expected":[[null]],"dialect":{"alias_computed":false},"step_diff":"@@ -1,3 +1,2 @@\n-Projection: CAST(CAST(covar_samp(DISTINCT t.b,t.b) AS covar(t.b,t.b) + Float64(0.3183) AS Float32) AS Float64) AS r\n-  Aggregate: groupBy=[[]], aggr=[[covar_samp(DISTINCT CAST(t.b AS Float64), CAST(t.b AS Float64))]]\n-    TableScan: t\n+Internal error: Assertion failed: args.len() == 1 (left: 2, right: 1): DISTINCT aggregate should have exactly one argument.\n+This issue was likely caused by a bug in DataFusion's code. Please help us to resolve this by filing a bug report in our issue tracker: https://github.com/apache/datafusion/issues\n"}}

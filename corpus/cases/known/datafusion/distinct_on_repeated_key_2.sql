-- planfuzz case, format 1
-- id: e678a38175
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- step: replace_distinct_aggregate
-- step is: proved
-- needs: DISTINCT ON, CASE or COALESCE, an empty table, ORDER BY
-- seed: 1
-- index: 163
-- error: "Optimizer rule 'replace_distinct_aggregate' failed\ncaused by\nSchema error: No field named q1.b. Did you mean 'q1.p'?\nValid fields are q1.p."

CREATE TABLE t1 (p INTEGER, b INTEGER);

SELECT *
FROM (SELECT DISTINCT ON (nullif(0, 0), nullif(0, 0)) * FROM t1) AS q1
ORDER BY CAST(0 AS INTEGER);

-- planfuzz data: {"sql":"e2c939edd43c2236","sum":"24ef299aff1fc26c","data":{"case":{"query":{"sort":{"input":{"distinct_on":{"input":{"scan":{"cols":[{"id":3,"name":"p","type":"INTEGER"},{"id":2,"name":"b","type":"INTEGER"}],"sources":["p","b"],"table":"t1"}},"on":[{"args":[{"op":"literal","type":"INTEGER","value":0},{"op":"literal","type":"INTEGER","value":0}],"op":"nullif","type":"INTEGER"},{"args":[{"op":"literal","type":"INTEGER","value":0},{"op":"literal","type":"INTEGER","value":0}],"op":"nullif","type":"INTEGER"}]}},"order":[{"expr":{"op":"literal","type":"INTEGER","value":0}}]}},"tables":[{"columns":[{"name":"p","type":"INTEGER"},{"name":"b","type":"INTEGER"}],"name":"t1"}]},"ordered":true,"dialect":[{"plain_literals":true},{"default_null_order":true}],"step_diff":"@@ -1,5 +1,2 @@\n-Sort: CAST(Int64(0) AS Int32) ASC NULLS LAST\n-  Projection: q1.p, q1.b\n-    SubqueryAlias: q1\n-      DistinctOn: on_expr=[[nullif(CAST(Int64(0) AS Int32), CAST(Int64(0) AS Int32)), nullif(CAST(Int64(0) AS Int32), CAST(Int64(0) AS Int32))]], select_expr=[[t1.p, t1.b]], sort_expr=[[]]\n-        TableScan: t1\n+Schema error: No field named q1.b. Did you mean 'q1.p'?\n+Valid fields are q1.p.\n"}}

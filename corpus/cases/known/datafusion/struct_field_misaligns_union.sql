-- known: struct_field_misaligns_union
-- planfuzz case, format 1
-- id: a28f2a0d38
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- blame: datafusion.optimizer.enable_leaf_expression_pushdown, extract_leaf_expressions, optimize_unions, push_down_leaf_projections
-- step: optimize_unions
-- step is: proved
-- needs: DISTINCT, a join, a STRUCT, UNION ALL, an empty table
-- seed: 44
-- index: 2162
-- error: "Optimizer rule 'optimize_unions' failed\ncaused by\nError during planning: Cannot automatically convert Struct(\"x\": Int32, \"y\": Float64, \"z\": Struct(\"x\": Int32, \"y\": Float64)) to Int32"

CREATE TABLE t (
  a INTEGER,
  c STRUCT<x INTEGER, y DOUBLE, z STRUCT<x INTEGER, y DOUBLE> >
);

SELECT t.a, q1.c
FROM t
JOIN (SELECT DISTINCT c FROM t UNION ALL SELECT c FROM t) AS q1 ON t.a = q1.c['x'];

-- planfuzz data: {"sql":"744b80a7535ee547","sum":"43af3468d49237b5","data":{"case":{"query":{"join":{"kind":"inner","left":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}},"on":{"args":[{"id":1,"name":"a","op":"column","type":"INTEGER"},{"args":[{"id":14,"name":"c","op":"column","type":"STRUCT(\"x\" INTEGER, \"y\" DOUBLE, \"z\" STRUCT(\"x\" INTEGER, \"y\" DOUBLE))"}],"name":"x","op":"field","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},"right":{"set_op":{"all":true,"cols":[{"id":14,"name":"c","type":"STRUCT(\"x\" INTEGER, \"y\" DOUBLE, \"z\" STRUCT(\"x\" INTEGER, \"y\" DOUBLE))"}],"kind":"union","left":{"distinct":{"input":{"scan":{"cols":[{"id":12,"name":"c","type":"STRUCT(\"x\" INTEGER, \"y\" DOUBLE, \"z\" STRUCT(\"x\" INTEGER, \"y\" DOUBLE))"}],"sources":["c"],"table":"t"}}}},"right":{"scan":{"cols":[{"id":9,"name":"c","type":"STRUCT(\"x\" INTEGER, \"y\" DOUBLE, \"z\" STRUCT(\"x\" INTEGER, \"y\" DOUBLE))"}],"sources":["c"],"table":"t"}}}}}},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"c","type":"STRUCT(\"x\" INTEGER, \"y\" DOUBLE, \"z\" STRUCT(\"x\" INTEGER, \"y\" DOUBLE))"}],"name":"t"}]},"step_diff":"@@ -1,12 +1 @@\n-Projection: t.a, q1.c\n-  Projection: t.a, t.c, q1.c\n-    Inner Join:  Filter: t.a = __datafusion_extracted_1\n-      TableScan: t\n-      SubqueryAlias: q1\n-        Union\n-          Projection: get_field(t.c, Utf8(\"x\")) AS __datafusion_extracted_1, t.c\n-            Aggregate: groupBy=[[t.c]], aggr=[[]]\n-              Projection: t.c\n-                TableScan: t\n-          Projection: t.c, get_field(t.c, Utf8(\"x\")) AS __datafusion_extracted_1\n-            TableScan: t\n+Error during planning: Cannot automatically convert Struct(\"x\": Int32, \"y\": Float64, \"z\": Struct(\"x\": Int32, \"y\": Float64)) to Int32\n"}}

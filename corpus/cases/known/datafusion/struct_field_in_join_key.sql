-- known: struct_field_in_join_key
-- planfuzz case, format 1
-- id: 734952b6f7
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: new-error
-- reason: only the optimized run cannot be planned
-- blame: datafusion.optimizer.enable_leaf_expression_pushdown, extract_equijoin_predicate, extract_leaf_expressions, push_down_leaf_projections
-- step: physical planner
-- step is: proved
-- needs: a join, a STRUCT, an empty table
-- seed: 21
-- index: 1000
-- error: "Schema error: No field named \"__datafusion_extracted_1 + Int64(0)\". Did you mean '\"t_2.__datafusion_extracted_1 + Int64(0)\"'?\nValid fields are t_2.__datafusion_extracted_1, t_2.b, \"t_2.__datafusion_extracted_1 + Int64(0)\"."

CREATE TABLE t (a BIGINT, b STRUCT<x BIGINT, y BIGINT>);

SELECT t.a, t_2.b FROM t JOIN t AS t_2 ON t.a = t_2.b['x'] + 0;

-- planfuzz data: {"sql":"f039588cb36c1aee","sum":"4873adebfe63562e","data":{"case":{"query":{"join":{"kind":"inner","left":{"scan":{"cols":[{"id":3,"name":"a","type":"BIGINT"}],"sources":["a"],"table":"t"}},"on":{"args":[{"id":3,"name":"a","op":"column","type":"BIGINT"},{"args":[{"args":[{"id":2,"name":"b","op":"column","type":"STRUCT(\"x\" BIGINT, \"y\" BIGINT)"}],"name":"x","op":"field","type":"BIGINT"},{"op":"literal","type":"BIGINT","value":0}],"op":"+","type":"BIGINT"}],"op":"=","type":"BOOLEAN"},"right":{"scan":{"cols":[{"id":2,"name":"b","type":"STRUCT(\"x\" BIGINT, \"y\" BIGINT)"}],"sources":["b"],"table":"t"}}}},"tables":[{"columns":[{"name":"a","type":"BIGINT"},{"name":"b","type":"STRUCT(\"x\" BIGINT, \"y\" BIGINT)"}],"name":"t"}]},"step_diff":"@@ -1,7 +1,2 @@\n-Projection: t.a, t_2.b\n-  Projection: t.a, t.b, t_2.a, t_2.b\n-    Inner Join: t.a = __datafusion_extracted_1 + Int64(0)\n-      TableScan: t\n-      SubqueryAlias: t_2\n-        Projection: get_field(t.b, Utf8(\"x\")) AS __datafusion_extracted_1, t.a, t.b\n-          TableScan: t\n+Schema error: No field named \"__datafusion_extracted_1 + Int64(0)\". Did you mean '\"t_2.__datafusion_extracted_1 + Int64(0)\"'?\n+Valid fields are t_2.__datafusion_extracted_1, t_2.a, t_2.b, \"t_2.__datafusion_extracted_1 + Int64(0)\".\n"}}

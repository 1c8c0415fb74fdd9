-- known: struct_field_in_mark_join
-- planfuzz case, format 1
-- id: 483363560e
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: new-error
-- reason: only the optimized run cannot be planned
-- blame: datafusion.optimizer.enable_leaf_expression_pushdown, extract_leaf_expressions, optimize_projections
-- step: physical planner
-- step is: proved
-- needs: a correlated subquery, IS TRUE or IS FALSE, EXISTS, a STRUCT, an empty table, a filter
-- seed: 13
-- index: 499
-- error: "Schema error: No field named __correlated_sq_1.mark.\nValid fields are u.a."

CREATE TABLE u (a BIGINT, b STRUCT<x BIGINT, y BIGINT, z STRUCT<x BIGINT, y DATE> >);

SELECT a
FROM u
WHERE (EXISTS (SELECT * FROM u AS u_2 WHERE u_2.b['x'] = u.a)) IS NOT TRUE;

-- planfuzz data: {"sql":"bc40ecced7ce2248","sum":"9ba3958466827e0a","data":{"case":{"query":{"filter":{"cond":{"args":[{"op":"exists","query":{"filter":{"cond":{"args":[{"args":[{"id":18,"name":"b","op":"column","type":"STRUCT(\"x\" BIGINT, \"y\" BIGINT, \"z\" STRUCT(\"x\" BIGINT, \"y\" DATE))"}],"name":"x","op":"field","type":"BIGINT"},{"id":7,"name":"a","op":"column","type":"BIGINT"}],"op":"=","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":17,"name":"a","type":"BIGINT"},{"id":18,"name":"b","type":"STRUCT(\"x\" BIGINT, \"y\" BIGINT, \"z\" STRUCT(\"x\" BIGINT, \"y\" DATE))"}],"sources":["a","b"],"table":"u"}}}},"type":"BOOLEAN"}],"op":"is_not_true","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":7,"name":"a","type":"BIGINT"}],"sources":["a"],"table":"u"}}}},"tables":[{"columns":[{"name":"a","type":"BIGINT"},{"name":"b","type":"STRUCT(\"x\" BIGINT, \"y\" BIGINT, \"z\" STRUCT(\"x\" BIGINT, \"y\" DATE))"}],"name":"u"}]},"step_diff":"@@ -1,8 +1,2 @@\n-Filter: __correlated_sq_1.mark IS NOT TRUE\n-  Projection: u.a\n-    LeftMark Join:  Filter: __datafusion_extracted_2 = u.a\n-      TableScan: u projection=[a]\n-      Projection: get_field(__correlated_sq_1.b, Utf8(\"x\")) AS __datafusion_extracted_2\n-        SubqueryAlias: __correlated_sq_1\n-          SubqueryAlias: u_2\n-            TableScan: u projection=[b]\n+Schema error: No field named __correlated_sq_1.mark.\n+Valid fields are u.a.\n"}}

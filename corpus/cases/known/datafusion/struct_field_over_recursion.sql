-- known: struct_field_over_recursion
-- planfuzz case, format 1
-- id: e86cbabb46
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- blame: datafusion.optimizer.enable_leaf_expression_pushdown, push_down_leaf_projections
-- step: push_down_leaf_projections
-- step is: proved
-- needs: a recursive CTE, a STRUCT, an empty table
-- seed: 21
-- index: 1135
-- error: "Optimizer rule 'push_down_leaf_projections' failed\ncaused by\nError during planning: Non-recursive term and recursive term must have the same number of columns (2 != 1)"

CREATE TABLE t (b STRUCT<x SMALLINT, y SMALLINT>);

WITH RECURSIVE rec AS (SELECT b FROM t UNION ALL SELECT b FROM rec)
SELECT b['x']
FROM rec;

-- planfuzz data: {"sql":"f7324d198a8d27c0","sum":"7a39361028a3e2b5","data":{"case":{"query":{"project":{"input":{"recursive":{"all":true,"anchor":{"scan":{"cols":[{"id":2,"name":"b","type":"STRUCT(\"x\" SMALLINT, \"y\" SMALLINT)"}],"sources":["b"],"table":"t"}},"cols":[{"id":3,"name":"b","type":"STRUCT(\"x\" SMALLINT, \"y\" SMALLINT)"}],"id":1,"name":"rec","step":{"cte_ref":{"cols":[{"id":4,"name":"b","type":"STRUCT(\"x\" SMALLINT, \"y\" SMALLINT)"}],"id":1}}}},"items":[{"col":{"id":5,"name":"x","type":"SMALLINT"},"expr":{"args":[{"id":3,"name":"b","op":"column","type":"STRUCT(\"x\" SMALLINT, \"y\" SMALLINT)"}],"name":"x","op":"field","type":"SMALLINT"}}]}},"tables":[{"columns":[{"name":"b","type":"STRUCT(\"x\" SMALLINT, \"y\" SMALLINT)"}],"name":"t"}]},"dialect":{"alias_computed":false},"step_diff":"@@ -1,7 +1 @@\n-Projection: get_field(rec.b, Utf8(\"x\")) AS x\n-  SubqueryAlias: rec\n-    RecursiveQuery: is_distinct=false\n-      Projection: t.b\n-        TableScan: t\n-      Projection: rec.b\n-        TableScan: rec\n+Error during planning: Non-recursive term and recursive term must have the same number of columns (2 != 1)\n"}}

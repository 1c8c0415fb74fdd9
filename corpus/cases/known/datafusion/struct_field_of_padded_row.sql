-- known: struct_field_of_padded_row
-- planfuzz case, format 1
-- id: 144a6d5efb
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is missing and 1 row is extra
-- blame: datafusion.optimizer.enable_leaf_expression_pushdown, push_down_leaf_projections
-- step: push_down_leaf_projections
-- step is: proved
-- needs: an outer join, a STRUCT
-- seed: 265
-- index: 1815
-- expected: 1 row
--   (true)
-- actual: 1 row
--   (NULL)

CREATE TABLE t (x INTEGER) AS VALUES (0);

SELECT k['x']
FROM (
  SELECT named_struct('x', TRUE, 'y', t_2.x) AS k
  FROM t
  LEFT JOIN t AS t_2 ON FALSE
) AS q1;

-- planfuzz data: {"sql":"30d7f267f6a886c5","sum":"85b5a379c2fa4c81","data":{"case":{"query":{"project":{"input":{"project":{"input":{"join":{"kind":"left","left":{"scan":{"cols":[{"id":5,"name":"x","type":"INTEGER"}],"sources":["x"],"table":"t"}},"on":{"op":"literal","type":"BOOLEAN","value":false},"right":{"scan":{"cols":[{"id":16,"name":"x","type":"INTEGER"}],"sources":["x"],"table":"t"}}}},"items":[{"col":{"id":11,"name":"k","type":"STRUCT(\"x\" BOOLEAN, \"y\" INTEGER)"},"expr":{"args":[{"op":"literal","type":"BOOLEAN","value":true},{"id":16,"name":"x","op":"column","type":"INTEGER"}],"op":"struct","type":"STRUCT(\"x\" BOOLEAN, \"y\" INTEGER)"}}]}},"items":[{"col":{"id":15,"name":"q","type":"BOOLEAN"},"expr":{"args":[{"id":11,"name":"k","op":"column","type":"STRUCT(\"x\" BOOLEAN, \"y\" INTEGER)"}],"name":"x","op":"field","type":"BOOLEAN"}}]}},"tables":[{"columns":[{"name":"x","type":"INTEGER"}],"name":"t","rows":[[0]]}]},"expected":[[true]],"actual":[[null]],"dialect":{"alias_computed":false},"step_diff":"@@ -1,7 +1,8 @@\n-Projection: get_field(q1.k, Utf8(\"x\"))\n+Projection: __datafusion_extracted_1 AS q1.k[x]\n   SubqueryAlias: q1\n-    Projection: named_struct(Utf8(\"x\"), Boolean(true), Utf8(\"y\"), t_2.x) AS k\n+    Projection: named_struct(Utf8(\"x\"), Boolean(true), Utf8(\"y\"), t_2.x) AS k, __datafusion_extracted_1\n       Left Join:  Filter: Boolean(false)\n         TableScan: t\n         SubqueryAlias: t_2\n-          TableScan: t\n+          Projection: get_field(named_struct(Utf8(\"x\"), Boolean(true), Utf8(\"y\"), t.x), Utf8(\"x\")) AS __datafusion_extracted_1, t.x\n+            TableScan: t\n"}}

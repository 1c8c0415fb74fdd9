-- known: volatile_struct_field_drawn_twice
-- planfuzz case, format 1
-- id: 70ecbf1695
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: none of the 3 legal answers; against the nearest, the rows are in the wrong order
-- blame: datafusion.optimizer.enable_leaf_expression_pushdown, extract_leaf_expressions, push_down_leaf_projections
-- step: push_down_leaf_projections
-- step is: proved
-- needs: random() in a computed column, a STRUCT, ORDER BY
-- seed: 12
-- index: 3245
-- expected: 2 rows, in order, one of several legal answers
--   ({x: 0.0, y: 0.0})
--   ({x: 1.0, y: 0.0})
-- actual: 2 rows
--   ({x: 1.0, y: 0.0})
--   ({x: 0.0, y: 0.0})

CREATE TABLE t (c INTEGER) AS VALUES (0), (0);

SELECT s
FROM (
  SELECT c, named_struct('x', floor(random() * 2.0), 'y', 0.0) AS s
  FROM t
) AS q1
ORDER BY s['x'];

-- planfuzz data: {"sql":"cffa669141c75b3d","sum":"66514cf8aef637b9","data":{"case":{"query":{"project":{"input":{"sort":{"input":{"project":{"input":{"scan":{"cols":[{"id":3,"name":"c","type":"INTEGER"}],"sources":["c"],"table":"t"}},"items":[{"col":{"id":3,"name":"c","type":"INTEGER"},"expr":{"id":3,"name":"c","op":"column","type":"INTEGER"}},{"col":{"id":6,"name":"s","type":"STRUCT(\"x\" DOUBLE, \"y\" DOUBLE)"},"expr":{"args":[{"args":[{"args":[{"op":"random","type":"DOUBLE"},{"op":"literal","type":"DOUBLE","value":{"double":"2.0"}}],"op":"*","type":"DOUBLE"}],"op":"floor","type":"DOUBLE"},{"op":"literal","type":"DOUBLE","value":{"double":"0.0"}}],"op":"struct","type":"STRUCT(\"x\" DOUBLE, \"y\" DOUBLE)"}}]}},"order":[{"expr":{"args":[{"id":6,"name":"s","op":"column","type":"STRUCT(\"x\" DOUBLE, \"y\" DOUBLE)"}],"name":"x","op":"field","type":"DOUBLE"}}]}},"items":[{"col":{"id":6,"name":"s","type":"STRUCT(\"x\" DOUBLE, \"y\" DOUBLE)"},"expr":{"id":6,"name":"s","op":"column","type":"STRUCT(\"x\" DOUBLE, \"y\" DOUBLE)"}}]}},"tables":[{"columns":[{"name":"c","type":"INTEGER"}],"name":"t","rows":[[0],[0]]}]},"expected":[[{"names":["x","y"],"struct":[{"double":"0.0"},{"double":"0.0"}]}],[{"names":["x","y"],"struct":[{"double":"1.0"},{"double":"0.0"}]}]],"actual":[[{"names":["x","y"],"struct":[{"double":"1.0"},{"double":"0.0"}]}],[{"names":["x","y"],"struct":[{"double":"0.0"},{"double":"0.0"}]}]],"ordered":true,"open":true,"dialect":{"default_null_order":true},"step_diff":"@@ -1,6 +1,6 @@\n Projection: q1.s\n   Sort: __datafusion_extracted_1 ASC NULLS LAST\n-    Projection: q1.s, get_field(q1.s, Utf8(\"x\")) AS __datafusion_extracted_1\n+    Projection: q1.s, __datafusion_extracted_1\n       SubqueryAlias: q1\n-        Projection: t.c, named_struct(Utf8(\"x\"), floor(random() * Float64(2)), Utf8(\"y\"), Float64(0)) AS s\n+        Projection: t.c, named_struct(Utf8(\"x\"), floor(random() * Float64(2)), Utf8(\"y\"), Float64(0)) AS s, get_field(named_struct(Utf8(\"x\"), floor(random() * Float64(2)), Utf8(\"y\"), Float64(0)), Utf8(\"x\")) AS __datafusion_extracted_1\n           TableScan: t\n"}}

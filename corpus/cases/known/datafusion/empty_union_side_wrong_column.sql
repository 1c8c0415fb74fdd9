-- known: empty_union_side_wrong_column
-- planfuzz case, format 1
-- id: a32ca574f5
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is missing and 1 row is extra
-- blame: eliminate_filter, optimize_unions, propagate_empty_relation, push_down_filter, simplify_expressions
-- step: push_down_filter
-- step is: proved
-- needs: a join, UNION ALL, a filter
-- seed: 12
-- index: 4219
-- expected: 2 rows
--   (0)
--   (0)
-- actual: 2 rows
--   (1)
--   (0)

CREATE TABLE t (a INTEGER, c INTEGER) AS VALUES (0, 1), (0, 0);

SELECT c
FROM (
  SELECT CAST(0 AS INTEGER) AS c
  FROM (SELECT a FROM t WHERE a = NULL) AS q1
  UNION ALL
  SELECT t_2.c FROM t CROSS JOIN t AS t_2
) AS q1
WHERE c = 0;

-- planfuzz data: {"sql":"cd5b8ec766b7957f","sum":"f073f0d54f1b6d2e","data":{"case":{"query":{"filter":{"cond":{"args":[{"id":21,"name":"c","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":0}],"op":"=","type":"BOOLEAN"},"input":{"set_op":{"all":true,"cols":[{"id":21,"name":"c","type":"INTEGER"}],"kind":"union","left":{"project":{"input":{"project":{"input":{"filter":{"cond":{"args":[{"id":23,"name":"a","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":23,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}}}},"items":[{"col":{"id":23,"name":"a","type":"INTEGER"},"expr":{"id":23,"name":"a","op":"column","type":"INTEGER"}}]}},"items":[{"col":{"id":45,"name":"c","type":"INTEGER"},"expr":{"op":"literal","type":"INTEGER","value":0}}]}},"right":{"project":{"input":{"join":{"kind":"cross","left":{"scan":{"cols":[{"id":32,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}},"right":{"scan":{"cols":[{"id":40,"name":"c","type":"INTEGER"}],"sources":["c"],"table":"t"}}}},"items":[{"col":{"id":31,"name":"c","type":"INTEGER"},"expr":{"id":40,"name":"c","op":"column","type":"INTEGER"}}]}}}}}},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"c","type":"INTEGER"}],"name":"t","rows":[[0,1],[0,0]]}]},"expected":[[0],[0]],"actual":[[1],[0]],"step_diff":"@@ -1,9 +1,9 @@\n Projection: q1.c\n-  Filter: q1.c = Int32(0)\n-    SubqueryAlias: q1\n-      Projection: c\n-        Projection: t_2.c\n-          Cross Join:\n+  SubqueryAlias: q1\n+    Projection: c\n+      Projection: t_2.c\n+        Cross Join:\n+          Filter: c = Int32(0)\n+            TableScan: t\n+          SubqueryAlias: t_2\n             TableScan: t\n-            SubqueryAlias: t_2\n-              TableScan: t\n"}}

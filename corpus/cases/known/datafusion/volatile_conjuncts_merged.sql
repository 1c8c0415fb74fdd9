-- known: volatile_conjuncts_merged
-- planfuzz case, format 1
-- id: e1cd97351f
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: wrong-distribution
-- reason: this answer has probability 0.25 but came in 81 of 161 runs
-- blame: push_down_filter
-- step: push_down_filter
-- step is: proved
-- needs: random() twice in one expression, random() in a condition, a filter
-- seed: 101
-- index: 4939
-- expected: 1 row, one of several legal answers
--   (0)
-- actual: 1 row
--   (0)

CREATE TABLE t (c INTEGER) AS VALUES (0);

SELECT c
FROM (SELECT c FROM t WHERE c IS NOT NULL) AS q1
WHERE random() < 0.5 AND random() < 0.5;

-- planfuzz data: {"sql":"ea7ced11e47de1a7","sum":"7c31adfbed67b36c","data":{"case":{"query":{"filter":{"cond":{"args":[{"args":[{"op":"random","type":"DOUBLE"},{"op":"literal","type":"DOUBLE","value":{"double":"0.5"}}],"op":"\u003c","type":"BOOLEAN"},{"args":[{"op":"random","type":"DOUBLE"},{"op":"literal","type":"DOUBLE","value":{"double":"0.5"}}],"op":"\u003c","type":"BOOLEAN"}],"op":"and","type":"BOOLEAN"},"input":{"filter":{"cond":{"args":[{"id":3,"name":"c","op":"column","type":"INTEGER"}],"op":"is_not_null","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":3,"name":"c","type":"INTEGER"}],"sources":["c"],"table":"t"}}}}}},"tables":[{"columns":[{"name":"c","type":"INTEGER"}],"name":"t","rows":[[0]]}]},"expected":[[0]],"actual":[[0]],"open":true,"step_diff":"@@ -1,6 +1,5 @@\n Projection: q1.c\n-  Filter: random() \u003c Float64(0.5) AND random() \u003c Float64(0.5)\n-    SubqueryAlias: q1\n-      Projection: t.c\n-        Filter: t.c IS NOT NULL\n-          TableScan: t\n+  SubqueryAlias: q1\n+    Projection: t.c\n+      Filter: t.c IS NOT NULL AND random() \u003c Float64(0.5)\n+        TableScan: t\n"}}

-- known: scalar_having_dropped
-- planfuzz case, format 1
-- id: 1062d4c830
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is missing and 1 row is extra
-- suspects: scalar_subquery_to_join, OutputRequirements, CombinePartialFinalAggregate, ProjectionPushdown
-- step: scalar_subquery_to_join
-- step is: suspected
-- needs: a correlated subquery, an aggregation, a scalar subquery, a filter
-- seed: 24
-- index: 4703
-- expected: 1 row
--   (NULL)
-- actual: 1 row
--   (0)

CREATE TABLE t (a INTEGER) AS VALUES (0);

SELECT (
  SELECT min(t_2.a)
  FROM t AS t_2
  WHERE t_2.a = t.a
  HAVING min(t_2.a) IS NULL
)
FROM t;

-- planfuzz data: {"sql":"7c4accc23530b82d","sum":"63a694e1361b3e1d","data":{"case":{"query":{"project":{"input":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}},"items":[{"col":{"id":8,"name":"x","type":"INTEGER"},"expr":{"op":"scalar","query":{"filter":{"cond":{"args":[{"id":7,"name":"w","op":"column","type":"INTEGER"}],"op":"is_null","type":"BOOLEAN"},"input":{"aggregate":{"aggs":[{"args":[{"id":4,"name":"a","op":"column","type":"INTEGER"}],"col":{"id":7,"name":"w","type":"INTEGER"},"func":"min"}],"input":{"filter":{"cond":{"args":[{"id":4,"name":"a","op":"column","type":"INTEGER"},{"id":1,"name":"a","op":"column","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":4,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}}}}}}}},"type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"name":"t","rows":[[0]]}]},"expected":[[null]],"actual":[[0]],"dialect":{"alias_computed":false},"step_diff":"@@ -1,9 +1,8 @@\n-Projection: (\u003csubquery\u003e) AS x\n-  Subquery:\n-    Projection: min(t_2.a) AS w\n-      Filter: min(t_2.a) IS NULL\n-        Aggregate: groupBy=[[]], aggr=[[min(t_2.a)]]\n-          Filter: t_2.a = outer_ref(t.a)\n-            SubqueryAlias: t_2\n-              TableScan: t\n-  TableScan: t\n+Projection: __scalar_sq_1.w AS x\n+  Left Join:  Filter: __scalar_sq_1.a = t.a\n+    TableScan: t\n+    SubqueryAlias: __scalar_sq_1\n+      Projection: min(t_2.a) AS w, t_2.a, min(t_2.a), __always_true\n+        Aggregate: groupBy=[[t_2.a, Boolean(true) AS __always_true]], aggr=[[min(t_2.a)]]\n+          SubqueryAlias: t_2\n+            TableScan: t\n"}}

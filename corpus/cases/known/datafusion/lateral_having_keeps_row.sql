-- known: lateral_having_keeps_row
-- planfuzz case, format 1
-- id: 6a4514a6bd
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is extra
-- suspects: decorrelate_lateral_join, OutputRequirements, CombinePartialFinalAggregate, ProjectionPushdown
-- step: decorrelate_lateral_join
-- step is: suspected
-- needs: a correlated subquery, an aggregation, a join, a filter, LATERAL
-- seed: 35
-- index: 2458
-- expected: no rows
-- actual: 1 row
--   (0, NULL)

CREATE TABLE v (c INTEGER) AS VALUES (0);

SELECT v.c, q1.s
FROM v
CROSS JOIN LATERAL (
  SELECT count(*) AS s
  FROM v AS v_2
  WHERE c = v.c
  HAVING count(*) IS NULL
) AS q1;

-- planfuzz data: {"sql":"130a569447750003","sum":"8225718bf11ea1be","data":{"case":{"query":{"join":{"kind":"cross","lateral":true,"left":{"scan":{"cols":[{"id":3,"name":"c","type":"INTEGER"}],"sources":["c"],"table":"v"}},"right":{"filter":{"cond":{"args":[{"id":6,"name":"s","op":"column","type":"BIGINT"}],"op":"is_null","type":"BOOLEAN"},"input":{"aggregate":{"aggs":[{"col":{"id":6,"name":"s","type":"BIGINT"},"func":"count"}],"input":{"filter":{"cond":{"args":[{"id":5,"name":"c","op":"column","type":"INTEGER"},{"id":3,"name":"c","op":"column","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":5,"name":"c","type":"INTEGER"}],"sources":["c"],"table":"v"}}}}}}}}}},"tables":[{"columns":[{"name":"c","type":"INTEGER"}],"name":"v","rows":[[0]]}]},"actual":[[0,null]],"step_diff":"@@ -1,11 +1,9 @@\n Projection: v.c, q1.s\n-  Cross Join:\n+  Left Join:  Filter: q1.c = v.c\n     TableScan: v\n     SubqueryAlias: q1\n-      Subquery:\n-        Projection: count(Int64(1)) AS count(*) AS s\n-          Filter: count(Int64(1)) IS NULL\n-            Aggregate: groupBy=[[]], aggr=[[count(Int64(1))]]\n-              Filter: v_2.c = outer_ref(v.c)\n-                SubqueryAlias: v_2\n-                  TableScan: v\n+      Projection: count(Int64(1)) AS count(*) AS s, v_2.c\n+        Filter: count(Int64(1)) IS NULL\n+          Aggregate: groupBy=[[v_2.c, Boolean(true) AS __always_true]], aggr=[[count(Int64(1))]]\n+            SubqueryAlias: v_2\n+              TableScan: v\n"}}

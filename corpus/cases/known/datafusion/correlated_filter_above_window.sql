-- known: correlated_filter_above_window
-- planfuzz case, format 1
-- id: 01e0945c7b
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 2 rows are missing and 2 rows are extra
-- suspects: decorrelate_lateral_join, OutputRequirements
-- step: decorrelate_lateral_join
-- step is: suspected
-- needs: a correlated subquery, a join, a window function, a filter, LATERAL
-- seed: 25
-- index: 153
-- expected: 2 rows
--   (1, 1, 1)
--   (0, 0, 1)
-- actual: 2 rows
--   (1, 1, 2)
--   (0, 0, 2)

CREATE TABLE t (b INTEGER) AS VALUES (1), (0);

SELECT t.b, q1.b, q1.w
FROM t
CROSS JOIN LATERAL (SELECT b, count(*) OVER () AS w FROM t AS t_2 WHERE b = t.b) AS q1;

-- planfuzz data: {"sql":"9b78530fb84254c0","sum":"6bca767fbf753fe8","data":{"case":{"query":{"join":{"kind":"cross","lateral":true,"left":{"scan":{"cols":[{"id":2,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"t"}},"right":{"window":{"aggs":[{"col":{"id":7,"name":"w","type":"BIGINT"},"func":"count"}],"input":{"filter":{"cond":{"args":[{"id":5,"name":"b","op":"column","type":"INTEGER"},{"id":2,"name":"b","op":"column","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":5,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"t"}}}}}}}},"tables":[{"columns":[{"name":"b","type":"INTEGER"}],"name":"t","rows":[[1],[0]]}]},"expected":[[1,1,1],[0,0,1]],"actual":[[1,1,2],[0,0,2]],"dialect":{"alias_computed":false},"step_diff":"@@ -1,10 +1,8 @@\n Projection: t.b, q1.b AS b_2, q1.w\n-  Cross Join:\n+  Inner Join:  Filter: q1.b = t.b\n     TableScan: t\n     SubqueryAlias: q1\n-      Subquery:\n-        Projection: t_2.b, count(Int64(1)) ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING AS count(*) ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING AS w\n-          WindowAggr: windowExpr=[[count(Int64(1)) ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING]]\n-            Filter: t_2.b = outer_ref(t.b)\n-              SubqueryAlias: t_2\n-                TableScan: t\n+      Projection: t_2.b, count(Int64(1)) ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING AS count(*) ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING AS w\n+        WindowAggr: windowExpr=[[count(Int64(1)) ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING]]\n+          SubqueryAlias: t_2\n+            TableScan: t\n"}}

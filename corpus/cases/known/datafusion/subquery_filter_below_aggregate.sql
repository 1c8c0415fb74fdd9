-- known: subquery_filter_below_aggregate
-- planfuzz case, format 1
-- id: 0d412971a3
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is extra
-- blame: push_down_filter
-- step: push_down_filter
-- step is: suspected
-- needs: an aggregate without GROUP BY, an aggregation, a scalar subquery, an empty table, a filter
-- seed: 271
-- index: 1638
-- expected: no rows
-- actual: 1 row
--   (0)

CREATE TABLE t (s INTEGER);

SELECT p
FROM (SELECT count(*) AS p FROM t) AS q1
WHERE (SELECT s FROM t) = 0;

-- planfuzz data: {"sql":"4774223049cf5844","sum":"1e06c6dad21439f3","data":{"case":{"query":{"filter":{"cond":{"args":[{"op":"scalar","query":{"scan":{"cols":[{"id":19,"name":"s","type":"INTEGER"}],"sources":["s"],"table":"t"}},"type":"INTEGER"},{"op":"literal","type":"INTEGER","value":0}],"op":"=","type":"BOOLEAN"},"input":{"aggregate":{"aggs":[{"col":{"id":3,"name":"p","type":"BIGINT"},"func":"count"}],"input":{"scan":{"cols":[{"id":1,"name":"s","type":"INTEGER"}],"sources":["s"],"table":"t"}}}}}},"tables":[{"columns":[{"name":"s","type":"INTEGER"}],"name":"t"}]},"actual":[[0]],"step_diff":"@@ -1,9 +1,9 @@\n Projection: q1.p\n-  Filter: (\u003csubquery\u003e) = Int64(0)\n-    Subquery:\n-      Projection: CAST(t.s AS Int64)\n-        TableScan: t\n-    SubqueryAlias: q1\n-      Projection: count(Int64(1)) AS count(*) AS p\n-        Aggregate: groupBy=[[]], aggr=[[count(Int64(1))]]\n+  SubqueryAlias: q1\n+    Projection: count(Int64(1)) AS count(*) AS p\n+      Aggregate: groupBy=[[]], aggr=[[count(Int64(1))]]\n+        Filter: (\u003csubquery\u003e) = Int64(0)\n+          Subquery:\n+            Projection: CAST(t.s AS Int64)\n+              TableScan: t\n           TableScan: t\n"}}

-- known: top_k_loses_second_key
-- planfuzz case, format 1
-- id: 6879376561
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: none of the 3 legal answers; against the nearest, 1 row is missing and 1 row is extra
-- blame: optimize_projections, push_down_limit
-- step: push_down_limit
-- step is: proved
-- needs: random() in a computed column, a LIMIT, an aggregation, a computed key that sorts or groups, ORDER BY
-- seed: 63
-- index: 4747
-- expected: 1 row, one of several legal answers
--   (0.0, 2)
-- actual: 1 row
--   (1.0, 1)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t (a INTEGER) AS VALUES (0), (0);

SELECT *
FROM (
  SELECT x, count(*) AS q
  FROM (SELECT a, floor(random() * 2.0) AS x FROM t) AS q1
  GROUP BY x
  ORDER BY q DESC, x
  LIMIT 1
) AS q1
ORDER BY q DESC NULLS LAST;

-- planfuzz data: {"sql":"edabf71502bdcb06","sum":"eaf66c6fcc0e3bea","data":{"case":{"query":{"sort":{"input":{"limit":{"count":1,"input":{"aggregate":{"aggs":[{"col":{"id":4,"name":"q","type":"BIGINT"},"func":"count"}],"input":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}},"keys":[{"col":{"id":5,"name":"r","type":"DOUBLE"},"expr":{"args":[{"args":[{"op":"random","type":"DOUBLE"},{"op":"literal","type":"DOUBLE","value":{"double":"2.0"}}],"op":"*","type":"DOUBLE"}],"op":"floor","type":"DOUBLE"}}]}},"order":[{"desc":true,"expr":{"id":4,"name":"q","op":"column","type":"BIGINT"},"nulls_first":true},{"expr":{"id":5,"name":"r","op":"column","type":"DOUBLE"}}]}},"order":[{"desc":true,"expr":{"id":4,"name":"q","op":"column","type":"BIGINT"}}]}},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"name":"t","rows":[[0],[0]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[{"double":"0.0"},2]],"actual":[[{"double":"1.0"},1]],"ordered":true,"open":true,"dialect":{"default_null_order":true},"step_diff":"@@ -1,9 +1,8 @@\n Sort: q1.q DESC NULLS LAST\n   SubqueryAlias: q1\n-    Limit: skip=0, fetch=1\n-      Sort: q DESC NULLS FIRST, q1.x ASC NULLS LAST, fetch=1\n-        Projection: q1.x, count(Int64(1)) AS count(*) AS q\n-          Aggregate: groupBy=[[q1.x]], aggr=[[count(Int64(1))]]\n-            SubqueryAlias: q1\n-              Projection: floor(random() * Float64(2)) AS x\n-                TableScan: t projection=[]\n+    Sort: q DESC NULLS FIRST, q1.x ASC NULLS LAST, fetch=1\n+      Projection: q1.x, count(Int64(1)) AS count(*) AS q\n+        Aggregate: groupBy=[[q1.x]], aggr=[[count(Int64(1))]]\n+          SubqueryAlias: q1\n+            Projection: floor(random() * Float64(2)) AS x\n+              TableScan: t projection=[]\n"}}

-- known: cast_filter_taken_for_constant
-- planfuzz case, format 1
-- id: b9091b88e6
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is extra
-- blame: push_down_filter
-- step: push_down_filter
-- step is: proved
-- needs: DISTINCT, a cast, a filter
-- seed: 24
-- index: 1668
-- expected: 2 rows
--   (1)
--   (2)
-- actual: 3 rows
--   (2)
--   (1)
--   (2)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE u (b INTEGER) AS SELECT * FROM (VALUES (CAST(2 AS INTEGER)), (CAST(0 AS INTEGER))) AS v(b)
UNION ALL
SELECT * FROM (VALUES (CAST(2 AS INTEGER)), (CAST(1 AS INTEGER))) AS v(b);

SELECT b
FROM (SELECT DISTINCT b FROM u) AS q1
WHERE CAST(b AS BOOLEAN);

-- planfuzz data: {"sql":"2c63f5be5b2c1d21","sum":"c63a234b2edb398d","data":{"case":{"query":{"filter":{"cond":{"args":[{"id":4,"name":"b","op":"column","type":"INTEGER"}],"op":"cast","type":"BOOLEAN"},"input":{"distinct":{"input":{"scan":{"cols":[{"id":4,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"u"}}}}}},"tables":[{"columns":[{"name":"b","type":"INTEGER"}],"name":"u","partitions":2,"rows":[[2],[0],[2],[1]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[1],[2]],"actual":[[2],[1],[2]],"step_diff":"@@ -1,6 +1,6 @@\n Projection: q1.b\n-  Filter: CAST(q1.b AS Boolean)\n-    SubqueryAlias: q1\n-      Aggregate: groupBy=[[u.b]], aggr=[[]]\n-        Projection: u.b\n+  SubqueryAlias: q1\n+    Aggregate: groupBy=[[u.b]], aggr=[[]]\n+      Projection: u.b\n+        Filter: CAST(u.b AS Boolean)\n           TableScan: u\n"}}

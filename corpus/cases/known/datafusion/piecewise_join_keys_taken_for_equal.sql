-- known: piecewise_join_keys_taken_for_equal
-- planfuzz case, format 1
-- id: 497f6259a8
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: the rows are in the wrong order
-- blame: datafusion.optimizer.enable_piecewise_merge_join
-- step: physical planner
-- step is: suspected
-- needs: the setting datafusion.optimizer.enable_piecewise_merge_join (off by default), a join, ORDER BY
-- seed: 12
-- index: 1820
-- expected: 2 rows, in order
--   (0, 1)
--   (0, 2)
-- actual: 2 rows
--   (0, 2)
--   (0, 1)

CREATE TABLE t (b INTEGER) AS VALUES (1), (2);
CREATE TABLE v (b INTEGER) AS VALUES (0);
SET datafusion.optimizer.enable_piecewise_merge_join = true;

SELECT v.b, t.b AS b_2 FROM v JOIN t ON v.b < t.b ORDER BY t.b;

-- planfuzz data: {"sql":"632a6fbad01440a5","sum":"e0c9927a15e896ef","data":{"case":{"query":{"sort":{"input":{"join":{"kind":"inner","left":{"scan":{"cols":[{"id":6,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"v"}},"on":{"args":[{"id":6,"name":"b","op":"column","type":"INTEGER"},{"id":20,"name":"b","op":"column","type":"INTEGER"}],"op":"\u003c","type":"BOOLEAN"},"right":{"scan":{"cols":[{"id":20,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"t"}}}},"order":[{"expr":{"id":20,"name":"b","op":"column","type":"INTEGER"}}]}},"settings":{"datafusion.optimizer.enable_piecewise_merge_join":"true"},"tables":[{"columns":[{"name":"b","type":"INTEGER"}],"name":"t","rows":[[1],[2]]},{"columns":[{"name":"b","type":"INTEGER"}],"name":"v","rows":[[0]]}]},"expected":[[0,1],[0,2]],"actual":[[0,2],[0,1]],"ordered":true,"dialect":{"default_null_order":true},"step_diff":"@@ -1,5 +1,5 @@\n-Sort: b_2 ASC NULLS LAST\n-  Projection: v.b, t.b AS b_2\n-    Inner Join:  Filter: v.b \u003c t.b\n-      TableScan: v\n-      TableScan: t\n+SortExec: expr=[b_2@1 ASC NULLS LAST], preserve_partitioning=[false]\n+  ProjectionExec: expr=[b@0 as b, b@1 as b_2]\n+    PiecewiseMergeJoin: operator=Lt, join_type=Inner, on=(b \u003c b)\n+      DataSourceExec: partitions=1, partition_sizes=[1]\n+      DataSourceExec: partitions=1, partition_sizes=[1]\n"}}

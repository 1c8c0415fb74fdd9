-- known: merge_join_constant_filter_ignored
-- planfuzz case, format 1
-- id: 20814705f1
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 2 rows are missing and 1 row is extra
-- blame: datafusion.execution.target_partitions, datafusion.optimizer.prefer_hash_join, datafusion.optimizer.repartition_joins, extract_equijoin_predicate
-- step: physical planner
-- step is: suspected
-- needs: a FULL JOIN, an outer join, the setting datafusion.execution.target_partitions, the setting datafusion.optimizer.prefer_hash_join
-- seed: 252
-- index: 2953
-- expected: 2 rows
--   (0, NULL)
--   (NULL, 0)
-- actual: 1 row
--   (0, 0)

CREATE TABLE u (a INTEGER) AS VALUES (0);
SET datafusion.execution.target_partitions = 2;
SET datafusion.optimizer.prefer_hash_join = false;

SELECT u.a, u_2.a
FROM u
FULL JOIN u AS u_2 ON u.a = u_2.a AND NULL;

-- planfuzz data: {"sql":"9bc7436f2d536277","sum":"e3de1c9245f1774f","data":{"case":{"query":{"join":{"kind":"full","left":{"scan":{"cols":[{"id":4,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"u"}},"on":{"args":[{"args":[{"id":4,"name":"a","op":"column","type":"INTEGER"},{"id":3,"name":"c","op":"column","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},{"op":"literal","type":"BOOLEAN"}],"op":"and","type":"BOOLEAN"},"right":{"scan":{"cols":[{"id":3,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"u"}}}},"settings":{"datafusion.execution.target_partitions":"2","datafusion.optimizer.prefer_hash_join":"false"},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"name":"u","rows":[[0]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[0,null],[null,0]],"actual":[[0,0]],"dialect":[{"plain_nulls":true},{"alias_computed":false}],"step_diff":"@@ -1,5 +1,4 @@\n-Projection: u.a, u_2.a AS a_2\n-  Full Join: u.a = u_2.a Filter: CAST(NULL AS Boolean)\n-    TableScan: u\n-    SubqueryAlias: u_2\n-      TableScan: u\n+ProjectionExec: expr=[a@0 as a, a@1 as a_2]\n+  SortMergeJoinExec: join_type=Full, on=[(a@0, a@0)], filter=CAST(NULL AS Boolean)\n+    DataSourceExec: partitions=1, partition_sizes=[1]\n+    DataSourceExec: partitions=1, partition_sizes=[1]\n"}}

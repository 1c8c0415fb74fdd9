-- known: merge_join_order_of_nulls
-- planfuzz case, format 1
-- id: 5fa2421738
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- blame: datafusion.execution.target_partitions, datafusion.optimizer.prefer_hash_join, datafusion.optimizer.repartition_joins, datafusion.optimizer.repartition_sorts, extract_equijoin_predicate
-- step: EnsureRequirements
-- step is: suspected
-- needs: a join, an empty table, a NOT NULL column, a NULL in a table, the setting datafusion.execution.target_partitions, the setting datafusion.optimizer.prefer_hash_join, ORDER BY
-- seed: 15
-- index: 82
-- error: "SanityCheckPlan\ncaused by\nError during planning: Plan: [\"SortPreservingMergeExec: [b@0 ASC NULLS LAST]\", \"  ProjectionExec: expr=[b@1 as b]\", \"    SortMergeJoinExec: join_type=Inner, on=[(a@0, b@0)]\", \"      SortExec: expr=[a@0 ASC], preserve_partitioning=[true]\", \"        RepartitionExec: partitioning=Hash([a@0], 2), input_partitions=1\", \"          DataSourceExec: partitions=1, partition_sizes=[0]\", \"      SortExec: expr=[b@0 ASC], preserve_partitioning=[true]\", \"        RepartitionExec: partitioning=Hash([b@0], 2), input_partitions=2\", \"          DataSourceExec: partitions=2, partition_sizes=[1, 1]\"] does not satisfy order requirements: [b@0 ASC NULLS LAST]. Child-0 order: [[b@0 ASC]]"

CREATE TABLE t (a INTEGER NOT NULL);
CREATE TABLE u (b INTEGER) AS SELECT CAST(0 AS INTEGER) AS b
UNION ALL
SELECT CAST(NULL AS INTEGER) AS b;
SET datafusion.execution.target_partitions = 2;
SET datafusion.optimizer.prefer_hash_join = false;

SELECT u.b FROM t JOIN u ON t.a = u.b ORDER BY u.b;

-- planfuzz data: {"sql":"0c07c75c9b63e78e","sum":"8cf3733df2ad392d","data":{"case":{"query":{"sort":{"input":{"project":{"input":{"join":{"kind":"inner","left":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}},"on":{"args":[{"id":1,"name":"a","op":"column","type":"INTEGER"},{"id":4,"name":"b","op":"column","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},"right":{"scan":{"cols":[{"id":4,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"u"}}}},"items":[{"col":{"id":7,"name":"b","type":"INTEGER"},"expr":{"id":4,"name":"b","op":"column","type":"INTEGER"}}]}},"order":[{"expr":{"id":7,"name":"b","op":"column","type":"INTEGER"}}]}},"settings":{"datafusion.execution.target_partitions":"2","datafusion.optimizer.prefer_hash_join":"false"},"tables":[{"columns":[{"name":"a","not_null":true,"type":"INTEGER"}],"name":"t"},{"columns":[{"name":"b","type":"INTEGER"}],"name":"u","partitions":2,"rows":[[0],[null]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"ordered":true,"dialect":{"default_null_order":true},"step_diff":"@@ -1,6 +1,10 @@\n OutputRequirementExec: order_by=[(b@0, asc)], dist_by=SinglePartition\n-  SortExec: expr=[b@0 ASC NULLS LAST], preserve_partitioning=[false]\n+  SortPreservingMergeExec: [b@0 ASC NULLS LAST]\n     ProjectionExec: expr=[b@1 as b]\n       SortMergeJoinExec: join_type=Inner, on=[(a@0, b@0)]\n-        DataSourceExec: partitions=1, partition_sizes=[0]\n-        DataSourceExec: partitions=2, partition_sizes=[1, 1]\n+        SortExec: expr=[a@0 ASC], preserve_partitioning=[true]\n+          RepartitionExec: partitioning=Hash([a@0], 2), input_partitions=1\n+            DataSourceExec: partitions=1, partition_sizes=[0]\n+        SortExec: expr=[b@0 ASC], preserve_partitioning=[true]\n+          RepartitionExec: partitioning=Hash([b@0], 2), input_partitions=2\n+            DataSourceExec: partitions=2, partition_sizes=[1, 1]\n"}}

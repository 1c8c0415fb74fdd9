-- known: merge_join_key_across_batches
-- planfuzz case, format 1
-- id: 98cdb20021
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: new-error
-- reason: only the optimized run cannot be planned
-- blame: datafusion.execution.batch_size, datafusion.execution.target_partitions, datafusion.optimizer.prefer_hash_join, datafusion.optimizer.repartition_joins
-- step: EnsureRequirements
-- step is: suspected
-- needs: a set operation that compares rows, a list, a NULL in a table, the setting datafusion.execution.batch_size, the setting datafusion.execution.target_partitions, the setting datafusion.optimizer.prefer_hash_join
-- seed: 263
-- index: 1841
-- error: This feature is not implemented: Unsupported data type in sort merge join comparator: List(Int32)

CREATE TABLE u (c INTEGER[]) AS VALUES (CAST([] AS INTEGER[])), (CAST(NULL AS INTEGER[])), (CAST([] AS INTEGER[]));
SET datafusion.execution.batch_size = 2;
SET datafusion.execution.target_partitions = 4;
SET datafusion.optimizer.prefer_hash_join = false;

SELECT c FROM u EXCEPT ALL SELECT c FROM u;

-- planfuzz data: {"sql":"a421a10cf876080c","sum":"c16b12da2f192ac2","data":{"case":{"query":{"set_op":{"all":true,"cols":[{"id":12,"name":"c","type":"INTEGER[]"}],"kind":"except","left":{"scan":{"cols":[{"id":6,"name":"c","type":"INTEGER[]"}],"sources":["c"],"table":"u"}},"right":{"scan":{"cols":[{"id":9,"name":"c","type":"INTEGER[]"}],"sources":["c"],"table":"u"}}}},"settings":{"datafusion.execution.batch_size":"2","datafusion.execution.target_partitions":"4","datafusion.optimizer.prefer_hash_join":"false"},"tables":[{"columns":[{"name":"c","type":"INTEGER[]"}],"name":"u","rows":[[[]],[null],[[]]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"step_diff":"@@ -1,6 +1,10 @@\n OutputRequirementExec: order_by=[], dist_by=Unspecified\n   SortMergeJoinExec: join_type=LeftAnti, on=[(c@0, c@0)], NullsEqual: true\n-    ProjectionExec: expr=[c@0 as c]\n-      DataSourceExec: partitions=1, partition_sizes=[1]\n-    ProjectionExec: expr=[c@0 as c]\n-      DataSourceExec: partitions=1, partition_sizes=[1]\n+    SortExec: expr=[c@0 ASC], preserve_partitioning=[true]\n+      RepartitionExec: partitioning=Hash([c@0], 4), input_partitions=1\n+        ProjectionExec: expr=[c@0 as c]\n+          DataSourceExec: partitions=1, partition_sizes=[1]\n+    SortExec: expr=[c@0 ASC], preserve_partitioning=[true]\n+      RepartitionExec: partitioning=Hash([c@0], 4), input_partitions=1\n+        ProjectionExec: expr=[c@0 as c]\n+          DataSourceExec: partitions=1, partition_sizes=[1]\n"}}

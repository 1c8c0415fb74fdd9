-- known: merge_join_key_across_batches
-- planfuzz case, format 1
-- id: 26b30b30c9
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: new-error
-- reason: only the optimized run cannot be planned
-- blame: datafusion.execution.batch_size, datafusion.execution.target_partitions, datafusion.optimizer.prefer_hash_join, datafusion.optimizer.repartition_joins
-- step: EnsureRequirements
-- step is: suspected
-- needs: a set operation that compares rows, a STRUCT, a NULL in a table, the setting datafusion.execution.batch_size, the setting datafusion.execution.target_partitions, the setting datafusion.optimizer.prefer_hash_join
-- seed: 23
-- index: 4854
-- error: This feature is not implemented: Unsupported data type in sort merge join comparator: Struct("x": Int32, "y": Int32)

CREATE TABLE t (c STRUCT<x INTEGER, y INTEGER>) AS VALUES
  (CAST(NULL AS STRUCT<x INTEGER, y INTEGER>)),
  (CAST(NULL AS STRUCT<x INTEGER, y INTEGER>));
SET datafusion.execution.batch_size = 1;
SET datafusion.execution.target_partitions = 4;
SET datafusion.optimizer.prefer_hash_join = false;

SELECT c FROM t EXCEPT ALL SELECT c FROM t;

-- planfuzz data: {"sql":"d4ccc400de4e84af","sum":"549707de6478fa67","data":{"case":{"query":{"set_op":{"all":true,"cols":[{"id":18,"name":"b","type":"STRUCT(\"x\" INTEGER, \"y\" INTEGER)"}],"kind":"except","left":{"scan":{"cols":[{"id":2,"name":"c","type":"STRUCT(\"x\" INTEGER, \"y\" INTEGER)"}],"sources":["c"],"table":"t"}},"right":{"scan":{"cols":[{"id":5,"name":"c","type":"STRUCT(\"x\" INTEGER, \"y\" INTEGER)"}],"sources":["c"],"table":"t"}}}},"settings":{"datafusion.execution.batch_size":"1","datafusion.execution.target_partitions":"4","datafusion.optimizer.prefer_hash_join":"false"},"tables":[{"columns":[{"name":"c","type":"STRUCT(\"x\" INTEGER, \"y\" INTEGER)"}],"name":"t","rows":[[null],[null]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"step_diff":"@@ -1,6 +1,10 @@\n OutputRequirementExec: order_by=[], dist_by=Unspecified\n   SortMergeJoinExec: join_type=LeftAnti, on=[(c@0, c@0)], NullsEqual: true\n-    ProjectionExec: expr=[c@0 as c]\n-      DataSourceExec: partitions=1, partition_sizes=[1]\n-    ProjectionExec: expr=[c@0 as c]\n-      DataSourceExec: partitions=1, partition_sizes=[1]\n+    SortExec: expr=[c@0 ASC], preserve_partitioning=[true]\n+      RepartitionExec: partitioning=Hash([c@0], 4), input_partitions=1\n+        ProjectionExec: expr=[c@0 as c]\n+          DataSourceExec: partitions=1, partition_sizes=[1]\n+    SortExec: expr=[c@0 ASC], preserve_partitioning=[true]\n+      RepartitionExec: partitioning=Hash([c@0], 4), input_partitions=1\n+        ProjectionExec: expr=[c@0 as c]\n+          DataSourceExec: partitions=1, partition_sizes=[1]\n"}}

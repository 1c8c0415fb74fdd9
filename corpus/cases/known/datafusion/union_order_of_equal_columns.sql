-- known: union_order_of_equal_columns
-- planfuzz case, format 1
-- id: 3caccd900d
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- blame: datafusion.optimizer.repartition_sorts, extract_equijoin_predicate
-- step: EnsureRequirements
-- step is: suspected
-- needs: a join, UNION ALL, an empty table, ORDER BY
-- seed: 31
-- index: 2459
-- error: "SanityCheckPlan\ncaused by\nError during planning: Plan: [\"SortPreservingMergeExec: [b_2@1 ASC NULLS LAST]\", \"  UnionExec\", \"    ProjectionExec: expr=[b@0 as b, b@1 as b_2]\", \"      HashJoinExec: mode=CollectLeft, join_type=Inner, on=[(b@0, b@0)]\", \"        DataSourceExec: partitions=1, partition_sizes=[0]\", \"        SortExec: expr=[b@0 ASC NULLS LAST], preserve_partitioning=[false]\", \"          FilterExec: DynamicFilter [ empty ]\", \"            DataSourceExec: partitions=1, partition_sizes=[0]\", \"    ProjectionExec: expr=[CAST(0 AS Int32) as b, CAST(0 AS Int32) as b_2]\", \"      DataSourceExec: partitions=1, partition_sizes=[0]\"] does not satisfy order requirements: [b_2@1 ASC NULLS LAST]. Child-0 order: [[b@0 ASC NULLS LAST]]"

CREATE TABLE u (b INTEGER);

SELECT u.b, u_2.b AS b_2 FROM u JOIN u AS u_2 ON u.b = u_2.b
UNION ALL
SELECT 0, 0 FROM u
ORDER BY b_2;

-- planfuzz data: {"sql":"a2b9689f4913be1d","sum":"68910ef9bb7583b9","data":{"case":{"query":{"sort":{"input":{"set_op":{"all":true,"cols":[{"id":23,"name":"b","type":"INTEGER"},{"id":25,"name":"b","type":"INTEGER"}],"kind":"union","left":{"join":{"kind":"inner","left":{"scan":{"cols":[{"id":2,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"u"}},"on":{"args":[{"id":2,"name":"b","op":"column","type":"INTEGER"},{"id":5,"name":"b","op":"column","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},"right":{"scan":{"cols":[{"id":5,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"u"}}}},"right":{"project":{"input":{"scan":{"cols":[{"id":11,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"u"}},"items":[{"col":{"id":19,"name":"b","type":"INTEGER"},"expr":{"op":"literal","type":"INTEGER","value":0}},{"col":{"id":21,"name":"b","type":"INTEGER"},"expr":{"op":"literal","type":"INTEGER","value":0}}]}}}},"order":[{"expr":{"id":25,"name":"b","op":"column","type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"b","type":"INTEGER"}],"name":"u"}]},"ordered":true,"dialect":[{"plain_literals":true},{"default_null_order":true},{"alias_computed":false}],"step_diff":"@@ -1,10 +1,11 @@\n OutputRequirementExec: order_by=[(b_2@1, asc)], dist_by=SinglePartition\n-  SortExec: expr=[b_2@1 ASC NULLS LAST], preserve_partitioning=[false]\n+  SortPreservingMergeExec: [b_2@1 ASC NULLS LAST]\n     UnionExec\n       ProjectionExec: expr=[b@0 as b, b@1 as b_2]\n         HashJoinExec: mode=CollectLeft, join_type=Inner, on=[(b@0, b@0)]\n           DataSourceExec: partitions=1, partition_sizes=[0]\n-          DataSourceExec: partitions=1, partition_sizes=[0]\n+          SortExec: expr=[b@0 ASC NULLS LAST], preserve_partitioning=[false]\n+            DataSourceExec: partitions=1, partition_sizes=[0]\n       ProjectionExec: expr=[CAST(b@0 AS Int32) as b, CAST(b_2@1 AS Int32) as b_2]\n         ProjectionExec: expr=[CAST(0 AS Int32) as b, CAST(0 AS Int32) as b_2]\n           DataSourceExec: partitions=1, partition_sizes=[0]\n"}}

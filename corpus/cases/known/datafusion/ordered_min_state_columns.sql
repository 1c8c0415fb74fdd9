-- planfuzz case, format 1
-- id: b0744a3ddf
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: new-error
-- reason: only the optimized run fails
-- blame: datafusion.execution.target_partitions, datafusion.optimizer.repartition_aggregations
-- step: EnsureRequirements
-- step is: suspected
-- needs: ORDER BY in an aggregate, an aggregation, the setting datafusion.execution.target_partitions
-- seed: 1
-- index: 198
-- error: Arrow error: Invalid argument error: number of columns(2) must match number of fields(3) in schema
-- expected: 1 row
--   (0, 0)

CREATE TABLE t (c INTEGER) AS VALUES (0), (0);
SET datafusion.execution.target_partitions = 4;

SELECT x, min(c ORDER BY c)
FROM (SELECT c, 0 AS x FROM t) AS q1
GROUP BY x;

-- planfuzz data: {"sql":"218613fd5fda403f","sum":"a10d9cc1037668d5","data":{"case":{"query":{"aggregate":{"aggs":[{"args":[{"id":14,"name":"c","op":"column","type":"INTEGER"}],"col":{"id":10,"name":"s","type":"INTEGER"},"func":"min","order":[{"expr":{"id":14,"name":"c","op":"column","type":"INTEGER"}}]}],"input":{"scan":{"cols":[{"id":14,"name":"c","type":"INTEGER"}],"sources":["c"],"table":"t"}},"keys":[{"col":{"id":8,"name":"a","type":"INTEGER"},"expr":{"op":"literal","type":"INTEGER","value":0}}]}},"settings":{"datafusion.execution.target_partitions":"4"},"tables":[{"columns":[{"name":"c","type":"INTEGER"}],"name":"t","rows":[[0],[0]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[0,0]],"dialect":[{"plain_literals":true},{"default_null_order":true},{"alias_computed":false}],"step_diff":"@@ -1,6 +1,7 @@\n OutputRequirementExec: order_by=[], dist_by=Unspecified\n   ProjectionExec: expr=[x@0 as x, min(q1.c) ORDER BY [q1.c ASC NULLS LAST]@1 as s]\n     AggregateExec: mode=FinalPartitioned, gby=[x@0 as x], aggr=[min(q1.c) ORDER BY [q1.c ASC NULLS LAST]], ordering_mode=Sorted\n-      AggregateExec: mode=Partial, gby=[x@1 as x], aggr=[min(q1.c) ORDER BY [q1.c ASC NULLS LAST]], ordering_mode=Sorted\n-        ProjectionExec: expr=[c@0 as c, CAST(0 AS Int32) as x]\n-          DataSourceExec: partitions=1, partition_sizes=[1]\n+      RepartitionExec: partitioning=Hash([x@0], 4), input_partitions=1\n+        AggregateExec: mode=Partial, gby=[x@1 as x], aggr=[min(q1.c) ORDER BY [q1.c ASC NULLS LAST]], ordering_mode=Sorted\n+          ProjectionExec: expr=[c@0 as c, CAST(0 AS Int32) as x]\n+            DataSourceExec: partitions=1, partition_sizes=[1]\n"}}

-- known: merge_join_filter_not_null
-- planfuzz case, format 1
-- id: 403e6061af
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: new-error
-- reason: only the optimized run fails
-- blame: datafusion.execution.target_partitions, datafusion.optimizer.prefer_hash_join, datafusion.optimizer.repartition_joins, extract_equijoin_predicate
-- step: EnsureRequirements
-- step is: suspected
-- needs: an outer join, a NOT NULL column, a NULL in a table, the setting datafusion.execution.target_partitions, the setting datafusion.optimizer.prefer_hash_join
-- seed: 21
-- index: 458
-- error: Arrow error: Invalid argument error: Column 'c' is declared as non-nullable but contains null values
-- expected: 1 row
--   (NULL, NULL)

CREATE TABLE t (c INTEGER NOT NULL) AS VALUES (0);
CREATE TABLE u (b INTEGER) AS VALUES (NULL);
SET datafusion.execution.target_partitions = 2;
SET datafusion.optimizer.prefer_hash_join = false;

SELECT u.b, t.c FROM u LEFT JOIN t ON u.b = t.c AND u.b < t.c;

-- planfuzz data: {"sql":"d3132d86e4f3961d","sum":"228d31396a3e460d","data":{"case":{"query":{"join":{"kind":"left","left":{"scan":{"cols":[{"id":2,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"u"}},"on":{"args":[{"args":[{"id":2,"name":"b","op":"column","type":"INTEGER"},{"id":5,"name":"c","op":"column","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},{"args":[{"id":2,"name":"b","op":"column","type":"INTEGER"},{"id":5,"name":"c","op":"column","type":"INTEGER"}],"op":"\u003c","type":"BOOLEAN"}],"op":"and","type":"BOOLEAN"},"right":{"scan":{"cols":[{"id":5,"name":"c","type":"INTEGER"}],"sources":["c"],"table":"t"}}}},"settings":{"datafusion.execution.target_partitions":"2","datafusion.optimizer.prefer_hash_join":"false"},"tables":[{"columns":[{"name":"c","not_null":true,"type":"INTEGER"}],"name":"t","rows":[[0]]},{"columns":[{"name":"b","type":"INTEGER"}],"name":"u","rows":[[null]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[null,null]],"step_diff":"@@ -1,5 +1,7 @@\n OutputRequirementExec: order_by=[], dist_by=Unspecified\n   ProjectionExec: expr=[b@0 as b, c@1 as c]\n     SortMergeJoinExec: join_type=Left, on=[(b@0, c@0)], filter=b@0 \u003c c@1\n-      DataSourceExec: partitions=1, partition_sizes=[1]\n-      DataSourceExec: partitions=1, partition_sizes=[1]\n+      SortExec: expr=[b@0 ASC], preserve_partitioning=[false]\n+        DataSourceExec: partitions=1, partition_sizes=[1]\n+      SortExec: expr=[c@0 ASC], preserve_partitioning=[false]\n+        DataSourceExec: partitions=1, partition_sizes=[1]\n"}}

-- known: merge_join_filter_wrong_column
-- planfuzz case, format 1
-- id: 72a8aab617
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is extra
-- blame: datafusion.execution.target_partitions, datafusion.optimizer.prefer_hash_join, datafusion.optimizer.repartition_joins, extract_equijoin_predicate, optimize_projections
-- step: EnsureRequirements
-- step is: suspected
-- needs: an outer join, a filter, the setting datafusion.execution.target_partitions, the setting datafusion.optimizer.prefer_hash_join
-- seed: 12
-- index: 4100
-- expected: no rows
-- actual: 1 row
--   (1)

CREATE TABLE t (a INTEGER, b INTEGER) AS VALUES (0, 1);
SET datafusion.execution.target_partitions = 4;
SET datafusion.optimizer.prefer_hash_join = false;

SELECT t.b
FROM t
LEFT JOIN t AS t_2 ON t_2.a < t.b AND t_2.b = t.b
WHERE t_2.b IS NULL;

-- planfuzz data: {"sql":"0064a506fec2f6dc","sum":"e05efb30d4994914","data":{"case":{"query":{"project":{"input":{"filter":{"cond":{"args":[{"id":4,"name":"b","op":"column","type":"INTEGER"}],"op":"is_null","type":"BOOLEAN"},"input":{"join":{"kind":"left","left":{"scan":{"cols":[{"id":2,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"t"}},"on":{"args":[{"args":[{"id":3,"name":"a","op":"column","type":"INTEGER"},{"id":2,"name":"b","op":"column","type":"INTEGER"}],"op":"\u003c","type":"BOOLEAN"},{"args":[{"id":4,"name":"b","op":"column","type":"INTEGER"},{"id":2,"name":"b","op":"column","type":"INTEGER"}],"op":"=","type":"BOOLEAN"}],"op":"and","type":"BOOLEAN"},"right":{"scan":{"cols":[{"id":3,"name":"a","type":"INTEGER"},{"id":4,"name":"b","type":"INTEGER"}],"sources":["a","b"],"table":"t"}}}}}},"items":[{"col":{"id":2,"name":"b","type":"INTEGER"},"expr":{"id":2,"name":"b","op":"column","type":"INTEGER"}}]}},"settings":{"datafusion.execution.target_partitions":"4","datafusion.optimizer.prefer_hash_join":"false"},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"INTEGER"}],"name":"t","rows":[[0,1]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"actual":[[1]],"step_diff":"@@ -3,5 +3,7 @@\n     FilterExec: b@1 IS NULL\n       ProjectionExec: expr=[b@0 as b, b@2 as b]\n         SortMergeJoinExec: join_type=Left, on=[(b@0, b@1)], filter=a@1 \u003c b@0\n-          DataSourceExec: partitions=1, partition_sizes=[1]\n-          DataSourceExec: partitions=1, partition_sizes=[1]\n+          SortExec: expr=[b@0 ASC], preserve_partitioning=[false]\n+            DataSourceExec: partitions=1, partition_sizes=[1]\n+          SortExec: expr=[b@1 ASC], preserve_partitioning=[false]\n+            DataSourceExec: partitions=1, partition_sizes=[1]\n"}}

-- planfuzz case, format 1
-- id: c702bafdc3
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- blame: datafusion.optimizer.repartition_sorts
-- seed: 31
-- index: 1571
-- error: "SanityCheckPlan\ncaused by\nError during planning: Plan: [\"SortPreservingMergeExec: [0 < CASE WHEN NULL THEN 0 ELSE b@0 END ASC NULLS LAST]\", \"  SortExec: expr=[0 < CASE WHEN NULL THEN 0 ELSE b@0 END ASC NULLS LAST], preserve_partitioning=[true]\", \"    DataSourceExec: partitions=2, partition_sizes=[1, 1]\"] does not satisfy order requirements: [0 < CASE WHEN NULL THEN 0 ELSE b@0 END ASC NULLS LAST]. Child-0 order: [[0 < CASE WHEN NULL THEN 0 ELSE b@0 END ASC NULLS LAST]]"
-- expected: 2 rows, in order
--   (0)
--   (0)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t (b BIGINT) AS SELECT 0 AS b
UNION ALL
SELECT 0 AS b;

SELECT b
FROM t
ORDER BY 0 < CASE WHEN CAST(NULL AS BOOLEAN) THEN 0 ELSE b END NULLS LAST;

-- planfuzz data: {"sql":"c0f871906e391fec","sum":"b5c37c332ec33801","data":{"case":{"query":{"sort":{"input":{"scan":{"cols":[{"id":2,"name":"b","type":"BIGINT"}],"sources":["b"],"table":"t"}},"order":[{"expr":{"args":[{"op":"literal","type":"BIGINT","value":0},{"args":[{"op":"literal","type":"BOOLEAN"},{"op":"literal","type":"BIGINT","value":0},{"id":2,"name":"b","op":"column","type":"BIGINT"}],"op":"case","type":"BIGINT"}],"op":"\u003c","type":"BOOLEAN"}}]}},"tables":[{"columns":[{"name":"b","type":"BIGINT"}],"name":"t","partitions":2,"rows":[[0],[0]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[0],[0]],"ordered":true}}

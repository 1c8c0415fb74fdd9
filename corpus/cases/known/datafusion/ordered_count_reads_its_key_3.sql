-- planfuzz case, format 1
-- id: ebb6afe6dc
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- blame: datafusion.execution.target_partitions, datafusion.optimizer.repartition_aggregations
-- seed: 25
-- index: 3783
-- error: "panic: Join Error\ncaused by\nExternal error: panicked with message \"assertion `left == right` failed: single argument to update_batch\\n  left: 2\\n right: 1\""
-- expected: 1 row
--   (0, 2)

CREATE TABLE v (a INTEGER) AS VALUES (0), (0);
SET datafusion.execution.target_partitions = 4;

SELECT a, count(CAST(0 AS INTEGER) ORDER BY CAST(0 AS INTEGER) NULLS LAST) AS s
FROM v
GROUP BY a;

-- planfuzz data: {"sql":"08773856e9dea5a1","sum":"54112eb9984fcdb3","data":{"case":{"query":{"aggregate":{"aggs":[{"args":[{"op":"literal","type":"INTEGER","value":0}],"col":{"id":6,"name":"s","type":"BIGINT"},"func":"count","order":[{"expr":{"op":"literal","type":"INTEGER","value":0}}]}],"input":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"v"}},"keys":[{"col":{"id":5,"name":"r","type":"INTEGER"},"expr":{"id":1,"name":"a","op":"column","type":"INTEGER"}}]}},"settings":{"datafusion.execution.target_partitions":"4"},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"name":"v","rows":[[0],[0]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[0,2]]}}

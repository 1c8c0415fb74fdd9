-- planfuzz case, format 1
-- id: 901adfeee4
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- seed: 25
-- index: 481
-- error: "panic: assertion `left == right` failed: single argument to update_batch\n  left: 2\n right: 1"
-- expected: 1 row
--   (0, 1)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t (b INTEGER) AS VALUES (0);

SELECT b, count(CAST(0 AS INTEGER) ORDER BY b NULLS LAST) AS x
FROM t
GROUP BY b;

-- planfuzz data: {"sql":"c55d36dbb086f900","sum":"a7315f2c857ad97e","data":{"case":{"query":{"aggregate":{"aggs":[{"args":[{"op":"literal","type":"INTEGER","value":0}],"col":{"id":8,"name":"x","type":"BIGINT"},"func":"count","order":[{"expr":{"id":5,"name":"b","op":"column","type":"INTEGER"}}]}],"input":{"scan":{"cols":[{"id":5,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"t"}},"keys":[{"col":{"id":7,"name":"w","type":"INTEGER"},"expr":{"id":5,"name":"b","op":"column","type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"b","type":"INTEGER"}],"name":"t","rows":[[0]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[0,1]]}}

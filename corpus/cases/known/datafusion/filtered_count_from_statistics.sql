-- planfuzz case, format 1
-- id: 647219a4ec
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- seed: 25
-- index: 3230
-- error: "aggregate_statistics\ncaused by\nInternal error: Assertion failed: col.name() == matching_name: Input field name count(Int64(1)) does not match with the projection expression count(Int64(1)) FILTER (WHERE CAST(q1.q AS Int32) = Int64(0)).\nThis issue was likely caused by a bug in DataFusion's code. Please help us to resolve this by filing a bug report in our issue tracker: https://github.com/apache/datafusion/issues"
-- expected: 1 row
--   (1)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t (a INTEGER);

SELECT count(*) FILTER (WHERE CAST(q AS INTEGER) = 0) AS s
FROM (SELECT count(*) AS q FROM t) AS q1;

-- planfuzz data: {"sql":"3d619099b0171d80","sum":"7bb81f1f15336ca9","data":{"case":{"query":{"aggregate":{"aggs":[{"col":{"id":6,"name":"s","type":"BIGINT"},"filter":{"args":[{"args":[{"id":4,"name":"q","op":"column","type":"BIGINT"}],"op":"cast","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":0}],"op":"=","type":"BOOLEAN"},"func":"count"}],"input":{"aggregate":{"aggs":[{"col":{"id":4,"name":"q","type":"BIGINT"},"func":"count"}],"input":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}}}}}},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"name":"t"}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[1]]}}

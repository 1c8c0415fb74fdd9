-- planfuzz case, format 1
-- id: 9444094065
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- blame: datafusion.optimizer.enable_window_topn, simplify_expressions
-- seed: 25
-- index: 2076
-- error: panic: Execution error: JoinError::Panic("PartitionedTopKExec requires at least one order-by expression", ...)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t (a INTEGER, b INTEGER);
SET datafusion.optimizer.enable_window_topn = true;

SELECT *
FROM (SELECT *, row_number() OVER (PARTITION BY a) AS s FROM t) AS q1
WHERE s < 1;

-- planfuzz data: {"sql":"81f1212f36598817","sum":"15a84fb3cababf8e","data":{"case":{"query":{"filter":{"cond":{"args":[{"id":6,"name":"s","op":"column","type":"BIGINT"},{"op":"literal","type":"BIGINT","value":1}],"op":"\u003c","type":"BOOLEAN"},"input":{"window":{"aggs":[{"col":{"id":6,"name":"s","type":"BIGINT"},"func":"row_number","partition":[{"id":1,"name":"a","op":"column","type":"INTEGER"}]}],"input":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"},{"id":2,"name":"b","type":"INTEGER"}],"sources":["a","b"],"table":"t"}}}}}},"settings":{"datafusion.optimizer.enable_window_topn":"true"},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"INTEGER"}],"name":"t"}]},"presets":{"datafusion.execution.target_partitions":"1"}}}

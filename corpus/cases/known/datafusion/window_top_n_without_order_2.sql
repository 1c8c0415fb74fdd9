-- planfuzz case, format 1
-- id: 5a833b38d6
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- blame: datafusion.execution.target_partitions, datafusion.optimizer.enable_window_topn, simplify_expressions
-- seed: 25
-- index: 1281
-- error: panic: PartitionedTopKExec requires at least one order-by expression

CREATE TABLE t (a INTEGER, b INTEGER) AS VALUES (0, 0);
SET datafusion.execution.target_partitions = 2;
SET datafusion.optimizer.enable_window_topn = true;

SELECT *
FROM (
  SELECT *, row_number() OVER (PARTITION BY a) AS p
  FROM t
  WHERE a IS NULL
) AS q1
WHERE p < 1;

-- planfuzz data: {"sql":"3c5aecfb19cadb7e","sum":"20389ca4ca51f498","data":{"case":{"query":{"filter":{"cond":{"args":[{"id":3,"name":"p","op":"column","type":"BIGINT"},{"op":"literal","type":"BIGINT","value":1}],"op":"\u003c","type":"BOOLEAN"},"input":{"window":{"aggs":[{"col":{"id":3,"name":"p","type":"BIGINT"},"func":"row_number","partition":[{"id":1,"name":"a","op":"column","type":"INTEGER"}]}],"input":{"filter":{"cond":{"args":[{"id":1,"name":"a","op":"column","type":"INTEGER"}],"op":"is_null","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"},{"id":2,"name":"b","type":"INTEGER"}],"sources":["a","b"],"table":"t"}}}}}}}},"settings":{"datafusion.execution.target_partitions":"2","datafusion.optimizer.enable_window_topn":"true"},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"INTEGER"}],"name":"t","rows":[[0,0]]}]},"presets":{"datafusion.execution.target_partitions":"1"}}}

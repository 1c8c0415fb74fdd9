-- planfuzz case, format 1
-- id: 7bc1d80510
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- blame: datafusion.optimizer.enable_topk_aggregation, push_down_limit
-- seed: 31
-- index: 2925
-- error: panic: internal error: entered unreachable code
-- expected: 1 row
--   (nan)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t (b DOUBLE) AS VALUES (CAST('NaN' AS DOUBLE));

SELECT b FROM t
UNION
SELECT b FROM t
ORDER BY b NULLS LAST
LIMIT 1;

-- planfuzz data: {"sql":"1057c23012698ae5","sum":"4de19750d118479f","data":{"case":{"query":{"limit":{"count":1,"input":{"set_op":{"cols":[{"id":19,"name":"b","type":"DOUBLE"}],"kind":"union","left":{"scan":{"cols":[{"id":2,"name":"b","type":"DOUBLE"}],"sources":["b"],"table":"t"}},"right":{"scan":{"cols":[{"id":14,"name":"b","type":"DOUBLE"}],"sources":["b"],"table":"t"}}}},"order":[{"expr":{"id":19,"name":"b","op":"column","type":"DOUBLE"}}]}},"tables":[{"columns":[{"name":"b","type":"DOUBLE"}],"name":"t","rows":[[{"double":"nan"}]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[{"double":"nan"}]],"ordered":true}}

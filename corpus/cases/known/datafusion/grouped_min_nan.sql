-- planfuzz case, format 1
-- id: 3cc7f5d286
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is missing and 1 row is extra
-- suspects: OutputRequirements, CombinePartialFinalAggregate
-- seed: 24
-- index: 3111
-- expected: 1 row
--   (0, 0.0)
-- actual: 1 row
--   (0, nan)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t (b DOUBLE) AS VALUES (0.0), (CAST('NaN' AS DOUBLE));

SELECT x, min(b) AS s
FROM (SELECT b, CAST(0 AS INTEGER) AS x FROM t) AS q1
GROUP BY x;

-- planfuzz data: {"sql":"91668e7462825584","sum":"149140df582d888e","data":{"case":{"query":{"aggregate":{"aggs":[{"args":[{"id":4,"name":"b","op":"column","type":"DOUBLE"}],"col":{"id":6,"name":"s","type":"DOUBLE"},"func":"min"}],"input":{"scan":{"cols":[{"id":4,"name":"b","type":"DOUBLE"}],"sources":["b"],"table":"t"}},"keys":[{"col":{"id":5,"name":"a","type":"INTEGER"},"expr":{"op":"literal","type":"INTEGER","value":0}}]}},"tables":[{"columns":[{"name":"b","type":"DOUBLE"}],"name":"t","rows":[[{"double":"0.0"}],[{"double":"nan"}]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[0,{"double":"0.0"}]],"actual":[[0,{"double":"nan"}]]}}

-- planfuzz case, format 1
-- id: 0f027fab49
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is missing
-- blame: push_down_filter
-- seed: 45
-- index: 20
-- expected: 1 row
--   (0)
-- actual: no rows

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t (a BIGINT) AS VALUES (0);

SELECT a FROM t WHERE 0 IN (SELECT a FROM t AS t_2 WHERE a = 0);

-- planfuzz data: {"sql":"c32bfce0df0bddde","sum":"e83f28488e49fc70","data":{"case":{"query":{"filter":{"cond":{"args":[{"op":"literal","type":"BIGINT","value":0}],"name":"=","op":"any","query":{"filter":{"cond":{"args":[{"id":6,"name":"a","op":"column","type":"BIGINT"},{"op":"literal","type":"BIGINT","value":0}],"op":"=","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":6,"name":"a","type":"BIGINT"}],"sources":["a"],"table":"t"}}}},"type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":1,"name":"a","type":"BIGINT"}],"sources":["a"],"table":"t"}}}},"tables":[{"columns":[{"name":"a","type":"BIGINT"}],"name":"t","rows":[[0]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[0]]}}

-- planfuzz case, format 1
-- id: f3bbc81e5d
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-distribution
-- reason: this answer has probability 0.5 but came in 36 of 36 runs
-- blame: push_down_filter
-- seed: 1
-- index: 23
-- expected: 1 row, one of several legal answers
--   (0)
-- actual: 1 row
--   (0)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t (a INTEGER);

SELECT count(*) AS q FROM t HAVING random() < 0.5;

-- planfuzz data: {"sql":"621b517a66d58cad","sum":"c9be73174f5a380e","data":{"case":{"query":{"filter":{"cond":{"args":[{"op":"random","type":"DOUBLE"},{"op":"literal","type":"DOUBLE","value":{"double":"0.5"}}],"op":"\u003c","type":"BOOLEAN"},"input":{"aggregate":{"aggs":[{"col":{"id":4,"name":"q","type":"BIGINT"},"func":"count"}],"input":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}}}}}},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"name":"t"}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[0]],"actual":[[0]],"open":true}}

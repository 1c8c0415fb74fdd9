-- planfuzz case, format 1
-- id: fc4129fc5c
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is extra
-- blame: push_down_filter
-- seed: 24
-- index: 390
-- expected: no rows
-- actual: 1 row
--   (0)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t (a INTEGER);

SELECT count(*) AS w FROM t HAVING random() IS NULL;

-- planfuzz data: {"sql":"3b5b6594914858ce","sum":"839bbbc627920831","data":{"case":{"query":{"filter":{"cond":{"args":[{"op":"random","type":"DOUBLE"}],"op":"is_null","type":"BOOLEAN"},"input":{"aggregate":{"aggs":[{"col":{"id":7,"name":"w","type":"BIGINT"},"func":"count"}],"input":{"scan":{"cols":[{"id":3,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}}}}}},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"name":"t"}]},"presets":{"datafusion.execution.target_partitions":"1"},"actual":[[0]]}}

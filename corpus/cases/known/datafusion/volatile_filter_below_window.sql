-- planfuzz case, format 1
-- id: e2fc30dadc
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: none of the 3 legal answers; against the nearest, 1 row is extra
-- blame: push_down_filter
-- seed: 1
-- index: 15
-- expected: no rows, one of several legal answers
-- actual: 1 row
--   (0, 1)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t (c INTEGER) AS VALUES (0), (0);

SELECT *
FROM (SELECT c, count(*) OVER () AS r FROM t) AS q1
WHERE random() < 0.5;

-- planfuzz data: {"sql":"7c55096229e0f578","sum":"b09fba39155de80f","data":{"case":{"query":{"filter":{"cond":{"args":[{"op":"random","type":"DOUBLE"},{"op":"literal","type":"DOUBLE","value":{"double":"0.5"}}],"op":"\u003c","type":"BOOLEAN"},"input":{"window":{"aggs":[{"col":{"id":5,"name":"r","type":"BIGINT"},"func":"count"}],"input":{"scan":{"cols":[{"id":1,"name":"c","type":"INTEGER"}],"sources":["c"],"table":"t"}}}}}},"tables":[{"columns":[{"name":"c","type":"INTEGER"}],"name":"t","rows":[[0],[0]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"actual":[[0,1]],"open":true}}

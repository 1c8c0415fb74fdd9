-- planfuzz case, format 1
-- id: 446bcdd2cd
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: wrong-result
-- reason: none of the 2 legal answers; against the nearest, 1 row is extra
-- blame: filter_pushdown
-- seed: 23
-- index: 3484
-- expected: no rows, one of several legal answers
-- actual: 1 row
--   (0.0, 1)

CREATE TABLE t (c DOUBLE);
INSERT INTO t VALUES (0.0), (CAST('-0.0' AS DOUBLE));

SELECT c, count(*)
FROM t
GROUP BY c
HAVING CAST(c AS VARCHAR) = '0.0';

-- planfuzz data: {"sql":"2eb8b4b4752b5fc6","sum":"f1cbb4eb26d4d3e9","data":{"case":{"query":{"filter":{"cond":{"args":[{"args":[{"id":4,"name":"c","op":"column","type":"DOUBLE"}],"op":"cast","type":"VARCHAR"},{"op":"literal","type":"VARCHAR","value":"0.0"}],"op":"=","type":"BOOLEAN"},"input":{"aggregate":{"aggs":[{"col":{"id":5,"name":"r","type":"BIGINT"},"func":"count"}],"input":{"scan":{"cols":[{"id":3,"name":"c","type":"DOUBLE"}],"sources":["c"],"table":"t"}},"keys":[{"col":{"id":4,"name":"c","type":"DOUBLE"},"expr":{"id":3,"name":"c","op":"column","type":"DOUBLE"}}]}}}},"tables":[{"columns":[{"name":"c","type":"DOUBLE"}],"name":"t","rows":[[{"double":"0.0"}],[{"double":"-0.0"}]]}]},"actual":[[{"double":"0.0"},1]],"open":true}}

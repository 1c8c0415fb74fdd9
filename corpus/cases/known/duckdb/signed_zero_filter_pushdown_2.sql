-- planfuzz case, format 1
-- id: 5823a66e5c
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: wrong-result
-- reason: 1 row is missing and 1 row is extra
-- blame: filter_pushdown
-- seed: 23
-- index: 234
-- expected: 1 row
--   (0.0, 2)
-- actual: 1 row
--   (0.0, 1)

CREATE TABLE u (b DOUBLE);
INSERT INTO u VALUES (0.0), (CAST('-0.0' AS DOUBLE));

SELECT b, count(*) OVER (PARTITION BY b)
FROM u
QUALIFY CAST(b AS VARCHAR) = '0.0';

-- planfuzz data: {"sql":"364174d42b5b0045","sum":"a5054405f8ca3122","data":{"case":{"query":{"filter":{"cond":{"args":[{"args":[{"id":2,"name":"b","op":"column","type":"DOUBLE"}],"op":"cast","type":"VARCHAR"},{"op":"literal","type":"VARCHAR","value":"0.0"}],"op":"=","type":"BOOLEAN"},"input":{"window":{"aggs":[{"col":{"id":5,"name":"r","type":"BIGINT"},"func":"count","partition":[{"id":2,"name":"b","op":"column","type":"DOUBLE"}]}],"input":{"scan":{"cols":[{"id":2,"name":"b","type":"DOUBLE"}],"sources":["b"],"table":"u"}}}}}},"tables":[{"columns":[{"name":"b","type":"DOUBLE"}],"name":"u","rows":[[{"double":"0.0"}],[{"double":"-0.0"}]]}]},"expected":[[{"double":"0.0"},2]],"actual":[[{"double":"0.0"},1]]}}

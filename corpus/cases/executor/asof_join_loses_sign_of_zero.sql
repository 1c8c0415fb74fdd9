-- planfuzz case, format 1
-- id: a6a57526f9
-- target: builtin
-- version: 0.1.0
-- dialect: duckdb
-- verdict: reference-disagreement
-- reason: 1 row is missing and 1 row is extra, in the unoptimized run alone
-- seed: 1
-- index: 40228
-- expected: 1 row
--   ('-0.0')
-- actual: 1 row
--   ('0.0')

CREATE TABLE t (c DECIMAL(12,3), d DOUBLE);
INSERT INTO t VALUES (0.000, CAST('-0.0' AS DOUBLE));

SELECT CAST(t.d AS VARCHAR)
FROM (SELECT c FROM t WHERE TRUE) AS q1
ASOF JOIN t ON q1.c <= t.c;

-- planfuzz data: {"sql":"c58d3dc28bdac42c","sum":"98997bba67c7b069","data":{"case":{"query":{"project":{"input":{"as_of_join":{"left":{"filter":{"cond":{"op":"literal","type":"BOOLEAN","value":true},"input":{"scan":{"cols":[{"id":3,"name":"c","type":"DECIMAL(12,3)"}],"sources":["c"],"table":"t"}}}},"nearest":{"args":[{"id":3,"name":"c","op":"column","type":"DECIMAL(12,3)"},{"id":7,"name":"c","op":"column","type":"DECIMAL(12,3)"}],"op":"\u003c=","type":"BOOLEAN"},"on":{"op":"literal","type":"BOOLEAN","value":true},"right":{"scan":{"cols":[{"id":7,"name":"c","type":"DECIMAL(12,3)"},{"id":8,"name":"d","type":"DOUBLE"}],"sources":["c","d"],"table":"t"}}}},"items":[{"col":{"id":9,"name":"y","type":"VARCHAR"},"expr":{"args":[{"id":8,"name":"d","op":"column","type":"DOUBLE"}],"op":"cast","type":"VARCHAR"}}]}},"tables":[{"columns":[{"name":"c","type":"DECIMAL(12,3)"},{"name":"d","type":"DOUBLE"}],"name":"t","rows":[[{"decimal":"0.000"},{"double":"-0.0"}]]}]},"expected":[["-0.0"]],"actual":[["0.0"]]}}

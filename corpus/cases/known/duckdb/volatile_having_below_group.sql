-- planfuzz case, format 1
-- id: 55c0bc7d88
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: wrong-result
-- reason: none of the 2 legal answers; against the nearest, 1 row is extra
-- blame: filter_pushdown
-- seed: 41
-- index: 30105
-- expected: no rows, one of several legal answers
-- actual: 1 row
--   (0, 1)

CREATE TABLE v (a INTEGER);
INSERT INTO v VALUES (0), (0);

SELECT x, count(*)
FROM (SELECT a, 0 AS x FROM v) AS q1
GROUP BY x
HAVING CASE WHEN random() < 0.5 THEN x ELSE 1 END = 0;

-- planfuzz data: {"sql":"9b7eb747e982adf1","sum":"b404fe47e8c3b823","data":{"case":{"query":{"filter":{"cond":{"args":[{"args":[{"args":[{"op":"random","type":"DOUBLE"},{"op":"literal","type":"DOUBLE","value":{"double":"0.5"}}],"op":"\u003c","type":"BOOLEAN"},{"id":11,"name":"a","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":1}],"op":"case","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":0}],"op":"=","type":"BOOLEAN"},"input":{"aggregate":{"aggs":[{"col":{"id":13,"name":"n","type":"BIGINT"},"func":"count"}],"input":{"scan":{"cols":[{"id":15,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"v"}},"keys":[{"col":{"id":11,"name":"a","type":"INTEGER"},"expr":{"op":"literal","type":"INTEGER","value":0}}]}}}},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"name":"v","rows":[[0],[0]]}]},"actual":[[0,1]],"open":true}}

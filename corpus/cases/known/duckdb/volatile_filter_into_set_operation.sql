-- planfuzz case, format 1
-- id: cd0b53a10d
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: wrong-result
-- reason: none of the 2 legal answers; against the nearest, 1 row is extra
-- blame: filter_pushdown
-- seed: 23
-- index: 5819
-- expected: no rows, one of several legal answers
-- actual: 1 row
--   (0)

CREATE TABLE u (a INTEGER, b INTEGER);
INSERT INTO u VALUES (0, 0), (0, 1);

SELECT b
FROM (SELECT b FROM u EXCEPT ALL SELECT a FROM u) AS q1
WHERE random() < 0.5;

-- planfuzz data: {"sql":"31753150a55fd7d3","sum":"9209f971ae6e48e9","data":{"case":{"query":{"filter":{"cond":{"args":[{"op":"random","type":"DOUBLE"},{"op":"literal","type":"DOUBLE","value":{"double":"0.5"}}],"op":"\u003c","type":"BOOLEAN"},"input":{"set_op":{"all":true,"cols":[{"id":8,"name":"b","type":"INTEGER"}],"kind":"except","left":{"scan":{"cols":[{"id":2,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"u"}},"right":{"scan":{"cols":[{"id":4,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"u"}}}}}},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"INTEGER"}],"name":"u","rows":[[0,0],[0,1]]}]},"actual":[[0]],"open":true}}

-- planfuzz case, format 1
-- id: aeb1c85e9d
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: wrong-result
-- reason: none of the 3 legal answers; against the nearest, 1 row is missing
-- blame: filter_pullup
-- seed: 1
-- index: 131
-- expected: 2 rows, one of several legal answers
--   (0, 0)
--   (0, 0)
-- actual: 1 row
--   (0, 0)

CREATE TABLE u (a INTEGER);
INSERT INTO u VALUES (0), (0);

SELECT u.a, q.a
FROM u
CROSS JOIN (SELECT a FROM u WHERE random() < 0.5) AS q;

-- planfuzz data: {"sql":"596159f02ed2f34a","sum":"a69a471630744cc4","data":{"case":{"query":{"join":{"kind":"cross","left":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"u"}},"right":{"filter":{"cond":{"args":[{"op":"random","type":"DOUBLE"},{"op":"literal","type":"DOUBLE","value":{"double":"0.5"}}],"op":"\u003c","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":5,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"u"}}}}}},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"name":"u","rows":[[0],[0]]}]},"expected":[[0,0],[0,0]],"actual":[[0,0]],"open":true}}

-- planfuzz case, format 1
-- id: aeb1c85e9d
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: wrong-result
-- reason: none of the 3 legal answers; against the nearest, 1 row is missing
-- blame: filter_pullup
-- seed: 1
-- index: 50
-- expected: 4 rows, one of several legal answers
--   (0, 0)
--   (0, 0)
--   (0, 0)
--   (0, 0)
-- actual: 3 rows
--   (0, 0)
--   (0, 0)
--   (0, 0)

CREATE TABLE t (b INTEGER);
INSERT INTO t VALUES (0), (0);

SELECT q1.b, t.b
FROM (SELECT b FROM t WHERE random() < 0.5) AS q1
CROSS JOIN t;

-- planfuzz data: {"sql":"b1522dc22091799b","sum":"8ec3096730297e73","data":{"case":{"query":{"join":{"kind":"cross","left":{"filter":{"cond":{"args":[{"op":"random","type":"DOUBLE"},{"op":"literal","type":"DOUBLE","value":{"double":"0.5"}}],"op":"\u003c","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":1,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"t"}}}},"right":{"scan":{"cols":[{"id":4,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"t"}}}},"tables":[{"columns":[{"name":"b","type":"INTEGER"}],"name":"t","rows":[[0],[0]]}]},"expected":[[0,0],[0,0],[0,0],[0,0]],"actual":[[0,0],[0,0],[0,0]],"open":true}}

-- planfuzz case, format 1
-- id: b4cd511f57
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: wrong-distribution
-- reason: this answer has probability 0.25 but came in 54 of 92 runs
-- blame: filter_pushdown
-- seed: 23
-- index: 882
-- expected: 1 row, one of several legal answers
--   (0, 0)
-- actual: 1 row
--   (0, 0)

CREATE TABLE t (c INTEGER);
INSERT INTO t VALUES (0);
CREATE TABLE v (a INTEGER);
INSERT INTO v VALUES (0);

SELECT q1.c, v.a
FROM (SELECT c FROM t WHERE random() < 0.5 AND random() < 0.5) AS q1
JOIN v ON TRUE;

-- planfuzz data: {"sql":"a32c0b6a30f0bcb7","sum":"174f758833e12218","data":{"case":{"query":{"join":{"kind":"inner","left":{"filter":{"cond":{"args":[{"args":[{"op":"random","type":"DOUBLE"},{"op":"literal","type":"DOUBLE","value":{"double":"0.5"}}],"op":"\u003c","type":"BOOLEAN"},{"args":[{"op":"random","type":"DOUBLE"},{"op":"literal","type":"DOUBLE","value":{"double":"0.5"}}],"op":"\u003c","type":"BOOLEAN"}],"op":"and","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":3,"name":"c","type":"INTEGER"}],"sources":["c"],"table":"t"}}}},"on":{"op":"literal","type":"BOOLEAN","value":true},"right":{"scan":{"cols":[{"id":9,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"v"}}}},"tables":[{"columns":[{"name":"c","type":"INTEGER"}],"name":"t","rows":[[0]]},{"columns":[{"name":"a","type":"INTEGER"}],"name":"v","rows":[[0]]}]},"expected":[[0,0]],"actual":[[0,0]],"open":true}}

-- planfuzz case, format 1
-- id: f235de56a3
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: wrong-distribution
-- reason: this answer has probability 0.25 but came in 72 of 136 runs
-- blame: filter_pushdown
-- seed: 23
-- index: 22335
-- expected: 1 row, one of several legal answers
--   (0)
-- actual: 1 row
--   (0)

CREATE TABLE t (b INTEGER);
INSERT INTO t VALUES (0);

SELECT b FROM t WHERE random() < 0.5 AND random() < 0.5;

-- planfuzz data: {"sql":"237bc5c7b539b26b","sum":"b9ff6dc19f2b2372","data":{"case":{"query":{"filter":{"cond":{"args":[{"args":[{"op":"random","type":"DOUBLE"},{"op":"literal","type":"DOUBLE","value":{"double":"0.5"}}],"op":"\u003c","type":"BOOLEAN"},{"args":[{"op":"random","type":"DOUBLE"},{"op":"literal","type":"DOUBLE","value":{"double":"0.5"}}],"op":"\u003c","type":"BOOLEAN"}],"op":"and","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":2,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"t"}}}},"tables":[{"columns":[{"name":"b","type":"INTEGER"}],"name":"t","rows":[[0]]}]},"expected":[[0]],"actual":[[0]],"open":true}}

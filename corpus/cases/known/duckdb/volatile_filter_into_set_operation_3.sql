-- planfuzz case, format 1
-- id: 079dda845c
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: wrong-distribution
-- reason: this answer has probability 0.5 but came in 130 of 172 runs
-- blame: filter_pullup, filter_pushdown
-- seed: 23
-- index: 5370

CREATE TABLE u (b INTEGER);
INSERT INTO u VALUES (0);

SELECT b FROM u WHERE random() < 0.5
INTERSECT ALL
SELECT b FROM u;

-- planfuzz data: {"sql":"b2d7372319cbe3ec","sum":"35fe1e0fbfec2284","data":{"case":{"query":{"set_op":{"all":true,"cols":[{"id":6,"name":"b","type":"INTEGER"}],"kind":"intersect","left":{"filter":{"cond":{"args":[{"op":"random","type":"DOUBLE"},{"op":"literal","type":"DOUBLE","value":{"double":"0.5"}}],"op":"\u003c","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":4,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"u"}}}},"right":{"scan":{"cols":[{"id":2,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"u"}}}},"tables":[{"columns":[{"name":"b","type":"INTEGER"}],"name":"u","rows":[[0]]}]},"open":true}}

-- planfuzz case, format 1
-- id: e40f9900c8
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: crash
-- reason: the engine crashed
-- blame: join_order
-- seed: 26
-- index: 10081
-- error: INTERNAL Error: Failed to cast expression to type - expression type mismatch
-- expected: 1 row
--   ('a', 'a')

CREATE TABLE u (b VARCHAR COLLATE NOCASE);
INSERT INTO u VALUES ('a');

SELECT u.b, u_2.b FROM u ASOF JOIN u AS u_2 ON u.b <= u_2.b;

-- planfuzz data: {"sql":"134c5b9ab80120c7","sum":"f9e1a7c48497b1ea","data":{"case":{"query":{"as_of_join":{"left":{"scan":{"cols":[{"id":2,"name":"b","type":"VARCHAR COLLATE NOCASE"}],"sources":["b"],"table":"u"}},"nearest":{"args":[{"id":2,"name":"b","op":"column","type":"VARCHAR COLLATE NOCASE"},{"id":6,"name":"c","op":"column","type":"VARCHAR COLLATE NOCASE"}],"op":"\u003c=","type":"BOOLEAN"},"on":{"op":"literal","type":"BOOLEAN","value":true},"right":{"scan":{"cols":[{"id":6,"name":"b","type":"VARCHAR COLLATE NOCASE"}],"sources":["b"],"table":"u"}}}},"tables":[{"columns":[{"name":"b","type":"VARCHAR COLLATE NOCASE"}],"name":"u","rows":[["a"]]}]},"expected":[["a","a"]]}}

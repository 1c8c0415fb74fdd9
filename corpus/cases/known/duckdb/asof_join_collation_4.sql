-- planfuzz case, format 1
-- id: 4f4b5f2c2a
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: crash
-- reason: the engine crashed
-- seed: 41
-- index: 1211
-- error: INTERNAL Error: Failed to cast expression to type - expression type mismatch
-- expected: 1 row
--   ('a', NULL)

CREATE TABLE v (b VARCHAR COLLATE NOCASE);
INSERT INTO v VALUES ('a');

SELECT q1.b, v.b
FROM (SELECT b FROM v WHERE TRUE) AS q1
ASOF LEFT JOIN v ON q1.b < v.b;

-- planfuzz data: {"sql":"246063811dca5f1f","sum":"221e9b4704aca999","data":{"case":{"query":{"as_of_join":{"left":{"filter":{"cond":{"op":"literal","type":"BOOLEAN","value":true},"input":{"scan":{"cols":[{"id":5,"name":"b","type":"VARCHAR COLLATE NOCASE"}],"sources":["b"],"table":"v"}}}},"nearest":{"args":[{"id":5,"name":"b","op":"column","type":"VARCHAR COLLATE NOCASE"},{"id":2,"name":"b","op":"column","type":"VARCHAR COLLATE NOCASE"}],"op":"\u003c","type":"BOOLEAN"},"on":{"op":"literal","type":"BOOLEAN","value":true},"outer":true,"right":{"scan":{"cols":[{"id":2,"name":"b","type":"VARCHAR COLLATE NOCASE"}],"sources":["b"],"table":"v"}}}},"tables":[{"columns":[{"name":"b","type":"VARCHAR COLLATE NOCASE"}],"name":"v","rows":[["a"]]}]},"expected":[["a",null]]}}

-- planfuzz case, format 1
-- id: 59e73cff5e
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: crash
-- reason: the engine crashed
-- seed: 44
-- index: 26553
-- error: INTERNAL Error: Failed to cast expression to type - expression type mismatch
-- expected: 1 row
--   ('a', 'a')

CREATE TABLE t (d VARCHAR COLLATE NOCASE);
INSERT INTO t VALUES ('a');

SELECT q1.d, t.d
FROM (SELECT DISTINCT d FROM t) AS q1
ASOF JOIN t ON q1.d <= t.d;

-- planfuzz data: {"sql":"356459a441e76dd1","sum":"519aa46150f1d5e0","data":{"case":{"query":{"as_of_join":{"left":{"distinct":{"input":{"scan":{"cols":[{"id":4,"name":"d","type":"VARCHAR COLLATE NOCASE"}],"sources":["d"],"table":"t"}}}},"nearest":{"args":[{"id":4,"name":"d","op":"column","type":"VARCHAR COLLATE NOCASE"},{"id":16,"name":"d","op":"column","type":"VARCHAR COLLATE NOCASE"}],"op":"\u003c=","type":"BOOLEAN"},"on":{"op":"literal","type":"BOOLEAN","value":true},"right":{"scan":{"cols":[{"id":16,"name":"d","type":"VARCHAR COLLATE NOCASE"}],"sources":["d"],"table":"t"}}}},"tables":[{"columns":[{"name":"d","type":"VARCHAR COLLATE NOCASE"}],"name":"t","rows":[["a"]]}]},"expected":[["a","a"]]}}

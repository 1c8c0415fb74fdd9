-- planfuzz case, format 1
-- id: 6502f5ee6a
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: crash
-- reason: the engine crashed
-- seed: 23
-- index: 3415
-- error: INTERNAL Error: Failed to cast expression to type - expression type mismatch
-- expected: 1 row
--   ('a', NULL)

CREATE TABLE t_base (b VARCHAR COLLATE NOCASE);
INSERT INTO t_base VALUES ('a');
CREATE VIEW t AS SELECT * FROM t_base;

SELECT t.b, t_2.b FROM t ASOF LEFT JOIN t AS t_2 ON t.b < t_2.b;

-- planfuzz data: {"sql":"8fa6a0392c0ccef5","sum":"746bb8174bd2117f","data":{"case":{"query":{"as_of_join":{"left":{"scan":{"cols":[{"id":14,"name":"b","type":"VARCHAR COLLATE NOCASE"}],"sources":["b"],"table":"t"}},"nearest":{"args":[{"id":14,"name":"b","op":"column","type":"VARCHAR COLLATE NOCASE"},{"id":4,"name":"b","op":"column","type":"VARCHAR COLLATE NOCASE"}],"op":"\u003c","type":"BOOLEAN"},"on":{"op":"literal","type":"BOOLEAN","value":true},"outer":true,"right":{"scan":{"cols":[{"id":4,"name":"b","type":"VARCHAR COLLATE NOCASE"}],"sources":["b"],"table":"t"}}}},"tables":[{"columns":[{"name":"b","type":"VARCHAR COLLATE NOCASE"}],"name":"t","rows":[["a"]],"view":true}]},"expected":[["a",null]]}}

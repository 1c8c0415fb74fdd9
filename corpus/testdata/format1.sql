-- planfuzz case, format 1
-- known: frozen
-- issue: https://example.com/issues/1
-- id: 7f3a
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: wrong-result
-- reason: 1 row is missing
-- blame: filter_pushdown
-- suspects: a, b
-- faults: r/g
-- enable: e
-- disable: d
-- seed: 9223372036854775808
-- index: 12
-- error: "line 1\nline 2"
-- expected: 2 rows, in order, one of several legal answers
--   (10)
--   (2)
-- actual: 1 row
--   (2)

SET preserve_insertion_order = true;
CREATE TABLE t (a INTEGER);
INSERT INTO t VALUES (1), (10), (2);
SET threads = 1;

SELECT a FROM t WHERE a > 1;

-- planfuzz data: {"sql":"cc0ca0503c871105","sum":"1d339bbf9f2f1759","data":{"case":{"query":{"filter":{"cond":{"args":[{"id":1,"name":"a","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":1}],"op":"\u003e","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}}}},"settings":{"threads":"1"},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"name":"t","rows":[[1],[10],[2]]}]},"presets":{"preserve_insertion_order":"true"},"expected":[[10],[2]],"actual":[[2]],"ordered":true,"open":true}}

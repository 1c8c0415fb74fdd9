-- known: top_n_loses_uncommitted_row
-- planfuzz case, format 1
-- id: 32cbc2b399
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: wrong-result
-- reason: 1 row is missing
-- blame: join_filter_pushdown, late_materialization, top_n
-- step: join_filter_pushdown
-- step is: suspected
-- needs: a LIMIT, an open transaction, a deleted row, ORDER BY
-- seed: 11
-- index: 1746
-- expected: 2 rows, in order
--   (0, 0)
--   (0, 0)
-- actual: 1 row
--   (0, 0)

CREATE TABLE t (a INTEGER, b INTEGER);
INSERT INTO t VALUES (0, 0);
BEGIN;
INSERT INTO t VALUES (1, 0);
DELETE FROM t WHERE a = 1;
INSERT INTO t VALUES (0, 0);

SELECT b, a FROM t ORDER BY b LIMIT 2;

-- planfuzz data: {"sql":"1f9aa9643581edf6","sum":"8b40c97689f77192","data":{"case":{"query":{"limit":{"count":2,"input":{"scan":{"cols":[{"id":2,"name":"b","type":"INTEGER"},{"id":3,"name":"a","type":"INTEGER"}],"sources":["b","a"],"table":"t"}},"order":[{"expr":{"id":2,"name":"b","op":"column","type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"INTEGER"}],"name":"t","past":[{"at":1,"kind":"begin"},{"at":1,"column":"a","kind":"delete","value":1}],"rows":[[0,0],[0,0]]}]},"expected":[[0,0],[0,0]],"actual":[[0,0]],"ordered":true,"dialect":{"default_null_order":true}}}

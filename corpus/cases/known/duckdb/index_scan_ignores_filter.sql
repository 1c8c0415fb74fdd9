-- planfuzz case, format 1
-- id: f8efa8a391
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: wrong-result
-- reason: 1 row is extra
-- blame: expression_rewriter, filter_pushdown, statistics_propagation
-- seed: 26
-- index: 15511
-- expected: no rows
-- actual: 1 row
--   (1)

CREATE TABLE t (a INTEGER NOT NULL, PRIMARY KEY (a));
INSERT INTO t VALUES (0), (1);

SELECT a
FROM (SELECT a FROM t WHERE coalesce(a, 0) IN (0)) AS q1
WHERE a = 1;

-- planfuzz data: {"sql":"6606d1a74f847c3e","sum":"392475bbb7a5a3b8","data":{"case":{"query":{"filter":{"cond":{"args":[{"id":4,"name":"a","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":1}],"op":"=","type":"BOOLEAN"},"input":{"filter":{"cond":{"args":[{"args":[{"id":4,"name":"a","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":0}],"op":"coalesce","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":0}],"op":"in","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":4,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}}}}}},"tables":[{"columns":[{"name":"a","not_null":true,"type":"INTEGER"}],"keys":[{"columns":["a"],"source":"primary"}],"name":"t","rows":[[0],[1]]}]},"actual":[[1]]}}

-- planfuzz case, format 1
-- id: 3fa5bb06a7
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: wrong-result
-- reason: none of the 2 legal answers; against the nearest, 1 row is missing
-- blame: cte_inlining, filter_pullup
-- seed: 41
-- index: 8611
-- expected: 2 rows, one of several legal answers
--   (0)
--   (1)
-- actual: 1 row
--   (0)

CREATE TABLE t (b INTEGER);
INSERT INTO t VALUES (0), (1);

WITH cte AS (SELECT b FROM t WHERE random() < 0.5)
SELECT b
FROM t
WHERE EXISTS (SELECT cte.b FROM cte WHERE (t.b IS NULL) < TRUE);

-- planfuzz data: {"sql":"6c220b1614e84f8e","sum":"573268f63d4a5ed4","data":{"case":{"query":{"with":{"body":{"filter":{"cond":{"op":"exists","query":{"filter":{"cond":{"args":[{"args":[{"id":15,"name":"b","op":"column","type":"INTEGER"}],"op":"is_null","type":"BOOLEAN"},{"op":"literal","type":"BOOLEAN","value":true}],"op":"\u003c","type":"BOOLEAN"},"input":{"cte_ref":{"cols":[{"id":18,"name":"b","type":"INTEGER"}],"id":1}}}},"type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":15,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"t"}}}},"def":{"filter":{"cond":{"args":[{"op":"random","type":"DOUBLE"},{"op":"literal","type":"DOUBLE","value":{"double":"0.5"}}],"op":"\u003c","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":13,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"t"}}}},"id":1,"name":"cte"}},"tables":[{"columns":[{"name":"b","type":"INTEGER"}],"name":"t","rows":[[0],[1]]}]},"expected":[[0],[1]],"actual":[[0]],"open":true}}

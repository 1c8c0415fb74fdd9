-- planfuzz case, format 1
-- id: 730796d668
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: reference-disagreement
-- reason: 1 row is missing and 1 row is extra, and the unoptimized run does not side with the evaluator
-- seed: 41
-- index: 19263
-- expected: 1 row
--   ('-0.0')
-- actual: 1 row
--   ('0.0')

CREATE TABLE t (a INTEGER, b DOUBLE);
INSERT INTO t VALUES (1, 0.0), (0, CAST('-0.0' AS DOUBLE));

SELECT CAST(b AS VARCHAR)
FROM (SELECT DISTINCT ON (b) * FROM t ORDER BY a NULLS LAST) AS q1;

-- planfuzz data: {"sql":"26ae072efce42f6a","sum":"002f254650e41057","data":{"case":{"query":{"project":{"input":{"distinct_on":{"input":{"scan":{"cols":[{"id":3,"name":"a","type":"INTEGER"},{"id":4,"name":"b","type":"DOUBLE"}],"sources":["a","b"],"table":"t"}},"on":[{"id":4,"name":"b","op":"column","type":"DOUBLE"}],"order":[{"expr":{"id":3,"name":"a","op":"column","type":"INTEGER"}}]}},"items":[{"col":{"id":7,"name":"w","type":"VARCHAR"},"expr":{"args":[{"id":4,"name":"b","op":"column","type":"DOUBLE"}],"op":"cast","type":"VARCHAR"}}]}},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"DOUBLE"}],"name":"t","rows":[[1,{"double":"0.0"}],[0,{"double":"-0.0"}]]}]},"expected":[["-0.0"]],"actual":[["0.0"]]}}

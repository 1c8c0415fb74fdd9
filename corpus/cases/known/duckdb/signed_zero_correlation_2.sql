-- planfuzz case, format 1
-- id: 647d69e4e4
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: reference-disagreement
-- reason: 1 row is extra, and the unoptimized run does not side with the evaluator
-- seed: 23
-- index: 31284
-- expected: 1 row
--   (0.0)
-- actual: 2 rows
--   (0.0)
--   (-0.0)

CREATE TABLE t (b DOUBLE);
INSERT INTO t VALUES (0.0), (CAST('-0.0' AS DOUBLE));
CREATE TABLE t1 (c INTEGER);
INSERT INTO t1 VALUES (0);

SELECT b
FROM t
WHERE CAST(0.0e0 AS VARCHAR) IN (SELECT CAST(t.b AS VARCHAR) FROM t1);

-- planfuzz data: {"sql":"7f12505686c9861c","sum":"3a18bc29848fb3ef","data":{"case":{"query":{"filter":{"cond":{"args":[{"args":[{"op":"literal","type":"DOUBLE","value":{"double":"0.0"}}],"op":"cast","type":"VARCHAR"}],"name":"=","op":"any","query":{"project":{"input":{"scan":{"cols":[{"id":15,"name":"c","type":"INTEGER"}],"sources":["c"],"table":"t1"}},"items":[{"col":{"id":16,"name":"r","type":"VARCHAR"},"expr":{"args":[{"id":11,"name":"b","op":"column","type":"DOUBLE"}],"op":"cast","type":"VARCHAR"}}]}},"type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":11,"name":"b","type":"DOUBLE"}],"sources":["b"],"table":"t"}}}},"tables":[{"columns":[{"name":"b","type":"DOUBLE"}],"name":"t","rows":[[{"double":"0.0"}],[{"double":"-0.0"}]]},{"columns":[{"name":"c","type":"INTEGER"}],"name":"t1","rows":[[0]]}]},"expected":[[{"double":"0.0"}]],"actual":[[{"double":"0.0"}],[{"double":"-0.0"}]]}}

-- planfuzz case, format 1
-- id: 638c66f120
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: wrong-result
-- reason: 1 row is missing
-- blame: filter_pushdown
-- seed: 23
-- index: 15413
-- expected: 2 rows
--   (0.0, 0.0)
--   (0.0, -0.0)
-- actual: 1 row
--   (0.0, 0.0)

CREATE TABLE t (b DOUBLE);
INSERT INTO t VALUES (0.0), (CAST('-0.0' AS DOUBLE));

SELECT t.b, t_2.b
FROM t
JOIN t AS t_2 ON t.b = t_2.b
WHERE CAST(t.b AS VARCHAR) = '0.0';

-- planfuzz data: {"sql":"f8edf426b21ac50c","sum":"16a90be6a2fa3eba","data":{"case":{"query":{"filter":{"cond":{"args":[{"args":[{"id":22,"name":"b","op":"column","type":"DOUBLE"}],"op":"cast","type":"VARCHAR"},{"op":"literal","type":"VARCHAR","value":"0.0"}],"op":"=","type":"BOOLEAN"},"input":{"join":{"kind":"inner","left":{"scan":{"cols":[{"id":22,"name":"b","type":"DOUBLE"}],"sources":["b"],"table":"t"}},"on":{"args":[{"id":22,"name":"b","op":"column","type":"DOUBLE"},{"id":24,"name":"b","op":"column","type":"DOUBLE"}],"op":"=","type":"BOOLEAN"},"right":{"scan":{"cols":[{"id":24,"name":"b","type":"DOUBLE"}],"sources":["b"],"table":"t"}}}}}},"tables":[{"columns":[{"name":"b","type":"DOUBLE"}],"name":"t","rows":[[{"double":"0.0"}],[{"double":"-0.0"}]]}]},"expected":[[{"double":"0.0"},{"double":"0.0"}],[{"double":"0.0"},{"double":"-0.0"}]],"actual":[[{"double":"0.0"},{"double":"0.0"}]]}}

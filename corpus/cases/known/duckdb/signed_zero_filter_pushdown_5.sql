-- planfuzz case, format 1
-- id: 7477234a98
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: wrong-result
-- reason: 1 row is missing
-- blame: filter_pullup, filter_pushdown
-- seed: 1
-- index: 2713
-- expected: 2 rows
--   (0.0, 0.0)
--   (0.0, -0.0)
-- actual: 1 row
--   (0.0, 0.0)

SET TimeZone = 'UTC';
SET threads = 1;
CREATE TABLE t (b DOUBLE);
INSERT INTO t VALUES (0.0), (CAST('-0.0' AS DOUBLE));

SELECT t.b, t_2.b
FROM t
JOIN t AS t_2 ON t.b = t_2.b AND CAST(t.b AS VARCHAR) = '0.0';

-- planfuzz data: {"sql":"57992c725735a25d","sum":"611eaa6d308414fc","data":{"case":{"query":{"join":{"kind":"inner","left":{"scan":{"cols":[{"id":2,"name":"b","type":"DOUBLE"}],"sources":["b"],"table":"t"}},"on":{"args":[{"args":[{"id":2,"name":"b","op":"column","type":"DOUBLE"},{"id":4,"name":"b","op":"column","type":"DOUBLE"}],"op":"=","type":"BOOLEAN"},{"args":[{"args":[{"id":2,"name":"b","op":"column","type":"DOUBLE"}],"op":"cast","type":"VARCHAR"},{"op":"literal","type":"VARCHAR","value":"0.0"}],"op":"=","type":"BOOLEAN"}],"op":"and","type":"BOOLEAN"},"right":{"scan":{"cols":[{"id":4,"name":"b","type":"DOUBLE"}],"sources":["b"],"table":"t"}}}},"tables":[{"columns":[{"name":"b","type":"DOUBLE"}],"name":"t","rows":[[{"double":"0.0"}],[{"double":"-0.0"}]]}]},"presets":{"TimeZone":"UTC","threads":"1"},"expected":[[{"double":"0.0"},{"double":"0.0"}],[{"double":"0.0"},{"double":"-0.0"}]],"actual":[[{"double":"0.0"},{"double":"0.0"}]]}}

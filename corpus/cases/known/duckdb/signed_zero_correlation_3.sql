-- planfuzz case, format 1
-- id: cff19a73ea
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: reference-disagreement
-- reason: 2 rows are extra, and the unoptimized run does not side with the evaluator
-- seed: 44
-- index: 18666
-- expected: 2 rows
--   (0.0, 0)
--   (0.0, 0)
-- actual: 4 rows
--   (-0.0, 0)
--   (-0.0, 0)
--   (0.0, 0)
--   (0.0, 0)

CREATE TABLE t (a INTEGER, c DOUBLE);
INSERT INTO t VALUES (0, 0.0), (0, CAST('-0.0' AS DOUBLE));

SELECT t.c, q1.a
FROM t
CROSS JOIN LATERAL (
  SELECT a
  FROM t AS t_2
  WHERE CAST(0.0e0 AS VARCHAR) = CAST(t.c AS VARCHAR)
) AS q1;

-- planfuzz data: {"sql":"c80fd4e8da2bbf26","sum":"d58297c2cf56f9d6","data":{"case":{"query":{"join":{"kind":"cross","lateral":true,"left":{"scan":{"cols":[{"id":3,"name":"c","type":"DOUBLE"}],"sources":["c"],"table":"t"}},"right":{"filter":{"cond":{"args":[{"args":[{"op":"literal","type":"DOUBLE","value":{"double":"0.0"}}],"op":"cast","type":"VARCHAR"},{"args":[{"id":3,"name":"c","op":"column","type":"DOUBLE"}],"op":"cast","type":"VARCHAR"}],"op":"=","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":16,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}}}}}},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"c","type":"DOUBLE"}],"name":"t","rows":[[0,{"double":"0.0"}],[0,{"double":"-0.0"}]]}]},"expected":[[{"double":"0.0"},0],[{"double":"0.0"},0]],"actual":[[{"double":"-0.0"},0],[{"double":"-0.0"},0],[{"double":"0.0"},0],[{"double":"0.0"},0]]}}

-- planfuzz case, format 1
-- id: d299c0278f
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: reference-disagreement
-- reason: 1 row is extra, and the unoptimized run does not side with the evaluator
-- seed: 23
-- index: 31287
-- expected: 1 row
--   (0.0)
-- actual: 2 rows
--   (0.0)
--   (-0.0)

CREATE TABLE t (b DOUBLE);
INSERT INTO t VALUES (0.0), (CAST('-0.0' AS DOUBLE));

SELECT b
FROM t
WHERE EXISTS (
  SELECT t_2.b
  FROM t AS t_2
  WHERE CAST(t_2.b AS VARCHAR) < CAST(t.b AS VARCHAR)
);

-- planfuzz data: {"sql":"6495e4c5a3de4de7","sum":"66a2234112ab6b5b","data":{"case":{"query":{"filter":{"cond":{"op":"exists","query":{"filter":{"cond":{"args":[{"args":[{"id":19,"name":"b","op":"column","type":"DOUBLE"}],"op":"cast","type":"VARCHAR"},{"args":[{"id":5,"name":"b","op":"column","type":"DOUBLE"}],"op":"cast","type":"VARCHAR"}],"op":"\u003c","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":19,"name":"b","type":"DOUBLE"}],"sources":["b"],"table":"t"}}}},"type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":5,"name":"b","type":"DOUBLE"}],"sources":["b"],"table":"t"}}}},"tables":[{"columns":[{"name":"b","type":"DOUBLE"}],"name":"t","rows":[[{"double":"0.0"}],[{"double":"-0.0"}]]}]},"expected":[[{"double":"0.0"}]],"actual":[[{"double":"0.0"}],[{"double":"-0.0"}]]}}

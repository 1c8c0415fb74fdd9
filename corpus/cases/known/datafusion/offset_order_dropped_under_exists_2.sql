-- planfuzz case, format 1
-- id: 7d03901442
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is missing and 1 row is extra
-- blame: datafusion.optimizer.enable_leaf_expression_pushdown, extract_leaf_expressions
-- seed: 31
-- index: 2857
-- expected: 1 row
--   (NULL)
-- actual: 1 row
--   ({x: 0, y: 'a', z: NULL})

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t (
  a INTEGER,
  e STRUCT<x INTEGER, y VARCHAR, z STRUCT<x INTEGER, y VARCHAR> >
) AS VALUES
  (0, CAST(NULL AS STRUCT<x INTEGER, y VARCHAR, z STRUCT<x INTEGER, y VARCHAR> >)),
  (0, named_struct('x', CAST(0 AS INTEGER), 'y', 'a', 'z', CAST(NULL AS STRUCT<x INTEGER, y VARCHAR>)));

SELECT e
FROM (SELECT e FROM t ORDER BY e['y'] NULLS LAST OFFSET 1) AS q1
WHERE EXISTS (SELECT a FROM t);

-- planfuzz data: {"sql":"b8047bea9e330249","sum":"4e505db0ab0da856","data":{"case":{"query":{"filter":{"cond":{"op":"exists","query":{"scan":{"cols":[{"id":6,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}},"type":"BOOLEAN"},"input":{"limit":{"count":-1,"input":{"scan":{"cols":[{"id":5,"name":"e","type":"STRUCT(\"x\" INTEGER, \"y\" VARCHAR, \"z\" STRUCT(\"x\" INTEGER, \"y\" VARCHAR))"}],"sources":["e"],"table":"t"}},"offset":1,"order":[{"expr":{"args":[{"id":5,"name":"e","op":"column","type":"STRUCT(\"x\" INTEGER, \"y\" VARCHAR, \"z\" STRUCT(\"x\" INTEGER, \"y\" VARCHAR))"}],"name":"y","op":"field","type":"VARCHAR"}}]}}}},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"e","type":"STRUCT(\"x\" INTEGER, \"y\" VARCHAR, \"z\" STRUCT(\"x\" INTEGER, \"y\" VARCHAR))"}],"name":"t","rows":[[0,null],[0,{"names":["x","y","z"],"struct":[0,"a",null]}]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[null]],"actual":[[{"names":["x","y","z"],"struct":[0,"a",null]}]]}}

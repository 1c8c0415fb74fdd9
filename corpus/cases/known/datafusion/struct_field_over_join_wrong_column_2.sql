-- planfuzz case, format 1
-- id: 4daa6a43ee
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: the rows are in the wrong order
-- blame: datafusion.optimizer.enable_leaf_expression_pushdown, extract_leaf_expressions, push_down_leaf_projections
-- seed: 24
-- index: 1705
-- expected: 4 rows, in order
--   (1)
--   (1)
--   (0)
--   (0)
-- actual: 4 rows
--   (1)
--   (0)
--   (1)
--   (0)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t (
  a INTEGER,
  b INTEGER,
  c STRUCT<x INTEGER, y VARCHAR, z STRUCT<x INTEGER, y BOOLEAN> >
) AS VALUES
  (0, 1, named_struct('x', CAST(0 AS INTEGER), 'y', 'a', 'z', CAST(NULL AS STRUCT<x INTEGER, y BOOLEAN>))),
  (0, 0, CAST(NULL AS STRUCT<x INTEGER, y VARCHAR, z STRUCT<x INTEGER, y BOOLEAN> >));

SELECT b
FROM (SELECT t_2.a, t_2.b, t_2.c FROM t CROSS JOIN t AS t_2) AS q1
ORDER BY c['y'] NULLS LAST;

-- planfuzz data: {"sql":"612ebef06d78a54d","sum":"81c2995349c217fa","data":{"case":{"query":{"project":{"input":{"sort":{"input":{"project":{"input":{"join":{"kind":"cross","left":{"scan":{"cols":[{"id":3,"name":"c","type":"STRUCT(\"x\" INTEGER, \"y\" VARCHAR, \"z\" STRUCT(\"x\" INTEGER, \"y\" BOOLEAN))"}],"sources":["c"],"table":"t"}},"right":{"scan":{"cols":[{"id":10,"name":"a","type":"INTEGER"},{"id":11,"name":"b","type":"INTEGER"},{"id":12,"name":"c","type":"STRUCT(\"x\" INTEGER, \"y\" VARCHAR, \"z\" STRUCT(\"x\" INTEGER, \"y\" BOOLEAN))"}],"sources":["a","b","c"],"table":"t"}}}},"items":[{"col":{"id":10,"name":"a","type":"INTEGER"},"expr":{"id":10,"name":"a","op":"column","type":"INTEGER"}},{"col":{"id":11,"name":"b","type":"INTEGER"},"expr":{"id":11,"name":"b","op":"column","type":"INTEGER"}},{"col":{"id":12,"name":"c","type":"STRUCT(\"x\" INTEGER, \"y\" VARCHAR, \"z\" STRUCT(\"x\" INTEGER, \"y\" BOOLEAN))"},"expr":{"id":12,"name":"c","op":"column","type":"STRUCT(\"x\" INTEGER, \"y\" VARCHAR, \"z\" STRUCT(\"x\" INTEGER, \"y\" BOOLEAN))"}}]}},"order":[{"expr":{"args":[{"id":12,"name":"c","op":"column","type":"STRUCT(\"x\" INTEGER, \"y\" VARCHAR, \"z\" STRUCT(\"x\" INTEGER, \"y\" BOOLEAN))"}],"name":"y","op":"field","type":"VARCHAR"}}]}},"items":[{"col":{"id":11,"name":"b","type":"INTEGER"},"expr":{"id":11,"name":"b","op":"column","type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"INTEGER"},{"name":"c","type":"STRUCT(\"x\" INTEGER, \"y\" VARCHAR, \"z\" STRUCT(\"x\" INTEGER, \"y\" BOOLEAN))"}],"name":"t","rows":[[0,1,{"names":["x","y","z"],"struct":[0,"a",null]}],[0,0,null]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[1],[1],[0],[0]],"actual":[[1],[0],[1],[0]],"ordered":true}}

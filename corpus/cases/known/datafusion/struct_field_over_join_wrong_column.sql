-- planfuzz case, format 1
-- id: 6b40447b9f
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is missing and 1 row is extra
-- blame: datafusion.optimizer.enable_leaf_expression_pushdown, push_down_leaf_projections
-- seed: 31
-- index: 1990
-- expected: 1 row
--   (0, NULL)
-- actual: 1 row
--   (NULL, NULL)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t (
  a INTEGER,
  b INTEGER,
  c INTEGER,
  d INTEGER,
  e STRUCT<x BIGINT, y DECIMAL(4,1)>
) AS VALUES (0, 0, 0, 0, CAST(NULL AS STRUCT<x BIGINT, y DECIMAL(4,1)>));
CREATE TABLE u (a INTEGER);

SELECT a, e['y'] AS m
FROM (SELECT t.a, t.b, t.c, t.d, t.e FROM u RIGHT JOIN t ON TRUE) AS q1;

-- planfuzz data: {"sql":"26564181f94cfbc3","sum":"5faa813535847c59","data":{"case":{"query":{"project":{"input":{"project":{"input":{"join":{"kind":"right","left":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"u"}},"on":{"op":"literal","type":"BOOLEAN","value":true},"right":{"scan":{"cols":[{"id":2,"name":"a","type":"INTEGER"},{"id":3,"name":"b","type":"INTEGER"},{"id":4,"name":"c","type":"INTEGER"},{"id":5,"name":"d","type":"INTEGER"},{"id":6,"name":"e","type":"STRUCT(\"x\" BIGINT, \"y\" DECIMAL(4,1))"}],"sources":["a","b","c","d","e"],"table":"t"}}}},"items":[{"col":{"id":2,"name":"a","type":"INTEGER"},"expr":{"id":2,"name":"a","op":"column","type":"INTEGER"}},{"col":{"id":3,"name":"b","type":"INTEGER"},"expr":{"id":3,"name":"b","op":"column","type":"INTEGER"}},{"col":{"id":4,"name":"c","type":"INTEGER"},"expr":{"id":4,"name":"c","op":"column","type":"INTEGER"}},{"col":{"id":5,"name":"d","type":"INTEGER"},"expr":{"id":5,"name":"d","op":"column","type":"INTEGER"}},{"col":{"id":6,"name":"e","type":"STRUCT(\"x\" BIGINT, \"y\" DECIMAL(4,1))"},"expr":{"id":6,"name":"e","op":"column","type":"STRUCT(\"x\" BIGINT, \"y\" DECIMAL(4,1))"}}]}},"items":[{"col":{"id":2,"name":"a","type":"INTEGER"},"expr":{"id":2,"name":"a","op":"column","type":"INTEGER"}},{"col":{"id":12,"name":"m","type":"DECIMAL(4,1)"},"expr":{"args":[{"id":6,"name":"e","op":"column","type":"STRUCT(\"x\" BIGINT, \"y\" DECIMAL(4,1))"}],"name":"y","op":"field","type":"DECIMAL(4,1)"}}]}},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"INTEGER"},{"name":"c","type":"INTEGER"},{"name":"d","type":"INTEGER"},{"name":"e","type":"STRUCT(\"x\" BIGINT, \"y\" DECIMAL(4,1))"}],"name":"t","rows":[[0,0,0,0,null]]},{"columns":[{"name":"a","type":"INTEGER"}],"name":"u"}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[0,null]],"actual":[[null,null]]}}

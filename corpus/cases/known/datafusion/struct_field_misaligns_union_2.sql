-- planfuzz case, format 1
-- id: 6faeb89ce6
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- blame: datafusion.optimizer.enable_leaf_expression_pushdown, extract_leaf_expressions, optimize_projections, push_down_leaf_projections
-- seed: 45
-- index: 4825
-- error: panic: index out of bounds: the len is 4 but the index is 6

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t1 (c STRUCT<x BIGINT, y VARCHAR>, b VARCHAR, q INTEGER);

SELECT *
FROM (
  SELECT t1.c, t1.b, t1_2.q
  FROM t1
  JOIN t1 AS t1_2 ON t1.b = t1_2.c['y']
  UNION ALL
  SELECT * FROM t1
) AS q1
ORDER BY c['y'] NULLS LAST;

-- planfuzz data: {"sql":"dd4c6a0201416d51","sum":"4c3facf935d1c679","data":{"case":{"query":{"sort":{"input":{"set_op":{"all":true,"cols":[{"id":16,"name":"c","type":"STRUCT(\"x\" BIGINT, \"y\" VARCHAR)"},{"id":17,"name":"b","type":"VARCHAR"},{"id":18,"name":"a","type":"INTEGER"}],"kind":"union","left":{"project":{"input":{"join":{"kind":"inner","left":{"scan":{"cols":[{"id":5,"name":"b","type":"VARCHAR"},{"id":6,"name":"c","type":"STRUCT(\"x\" BIGINT, \"y\" VARCHAR)"}],"sources":["b","c"],"table":"t1"}},"on":{"args":[{"id":5,"name":"b","op":"column","type":"VARCHAR"},{"args":[{"id":3,"name":"c","op":"column","type":"STRUCT(\"x\" BIGINT, \"y\" VARCHAR)"}],"name":"y","op":"field","type":"VARCHAR"}],"op":"=","type":"BOOLEAN"},"right":{"scan":{"cols":[{"id":1,"name":"q","type":"INTEGER"},{"id":3,"name":"c","type":"STRUCT(\"x\" BIGINT, \"y\" VARCHAR)"}],"sources":["q","c"],"table":"t1"}}}},"items":[{"col":{"id":6,"name":"c","type":"STRUCT(\"x\" BIGINT, \"y\" VARCHAR)"},"expr":{"id":6,"name":"c","op":"column","type":"STRUCT(\"x\" BIGINT, \"y\" VARCHAR)"}},{"col":{"id":5,"name":"b","type":"VARCHAR"},"expr":{"id":5,"name":"b","op":"column","type":"VARCHAR"}},{"col":{"id":1,"name":"a","type":"INTEGER"},"expr":{"id":1,"name":"q","op":"column","type":"INTEGER"}}]}},"right":{"scan":{"cols":[{"id":13,"name":"c","type":"STRUCT(\"x\" BIGINT, \"y\" VARCHAR)"},{"id":14,"name":"b","type":"VARCHAR"},{"id":15,"name":"q","type":"INTEGER"}],"sources":["c","b","q"],"table":"t1"}}}},"order":[{"expr":{"args":[{"id":16,"name":"c","op":"column","type":"STRUCT(\"x\" BIGINT, \"y\" VARCHAR)"}],"name":"y","op":"field","type":"VARCHAR"}}]}},"tables":[{"columns":[{"name":"c","type":"STRUCT(\"x\" BIGINT, \"y\" VARCHAR)"},{"name":"b","type":"VARCHAR"},{"name":"q","type":"INTEGER"}],"name":"t1"}]},"presets":{"datafusion.execution.target_partitions":"1"},"ordered":true}}

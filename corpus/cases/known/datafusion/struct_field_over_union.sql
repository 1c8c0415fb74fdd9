-- planfuzz case, format 1
-- id: fe4449d048
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- blame: datafusion.optimizer.enable_leaf_expression_pushdown, push_down_leaf_projections
-- step: push_down_leaf_projections
-- step is: proved
-- needs: a STRUCT, UNION ALL, an empty table
-- seed: 1
-- index: 40
-- error: "Optimizer rule 'push_down_leaf_projections' failed\ncaused by\nSchema error: Schema contains duplicate qualified field name u.d"

CREATE TABLE u (d INTEGER);
CREATE TABLE t (
  b STRUCT<x INTEGER, y INTEGER, z STRUCT<x INTEGER, y BOOLEAN> >,
  p INTEGER,
  q INTEGER
);

SELECT b['x'] AS q_2
FROM (SELECT * FROM t UNION ALL SELECT NULL AS c, d, d AS d_2 FROM u) AS q1;

-- planfuzz data: {"sql":"9cfe0c3d944deddf","sum":"9f8ba20ee5451243","data":{"case":{"query":{"project":{"input":{"set_op":{"all":true,"cols":[{"id":31,"name":"b","type":"STRUCT(\"x\" INTEGER, \"y\" INTEGER, \"z\" STRUCT(\"x\" INTEGER, \"y\" BOOLEAN))"},{"id":33,"name":"p","type":"INTEGER"},{"id":34,"name":"q","type":"INTEGER"}],"kind":"union","left":{"scan":{"cols":[{"id":10,"name":"b","type":"STRUCT(\"x\" INTEGER, \"y\" INTEGER, \"z\" STRUCT(\"x\" INTEGER, \"y\" BOOLEAN))"},{"id":25,"name":"p","type":"INTEGER"},{"id":26,"name":"q","type":"INTEGER"}],"sources":["b","p","q"],"table":"t"}},"right":{"project":{"input":{"scan":{"cols":[{"id":16,"name":"d","type":"INTEGER"}],"sources":["d"],"table":"u"}},"items":[{"col":{"id":27,"name":"c","type":"STRUCT(\"x\" INTEGER, \"y\" INTEGER, \"z\" STRUCT(\"x\" INTEGER, \"y\" BOOLEAN))"},"expr":{"op":"literal","type":"STRUCT(\"x\" INTEGER, \"y\" INTEGER, \"z\" STRUCT(\"x\" INTEGER, \"y\" BOOLEAN))"}},{"col":{"id":29,"name":"d","type":"INTEGER"},"expr":{"id":16,"name":"d","op":"column","type":"INTEGER"}},{"col":{"id":30,"name":"d","type":"INTEGER"},"expr":{"id":16,"name":"d","op":"column","type":"INTEGER"}}]}}}},"items":[{"col":{"id":37,"name":"q","type":"INTEGER"},"expr":{"args":[{"id":31,"name":"b","op":"column","type":"STRUCT(\"x\" INTEGER, \"y\" INTEGER, \"z\" STRUCT(\"x\" INTEGER, \"y\" BOOLEAN))"}],"name":"x","op":"field","type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"d","type":"INTEGER"}],"name":"u"},{"columns":[{"name":"b","type":"STRUCT(\"x\" INTEGER, \"y\" INTEGER, \"z\" STRUCT(\"x\" INTEGER, \"y\" BOOLEAN))"},{"name":"p","type":"INTEGER"},{"name":"q","type":"INTEGER"}],"name":"t"}]},"dialect":{"plain_nulls":true},"step_diff":"@@ -1,7 +1 @@\n-Projection: get_field(q1.b, Utf8(\"x\")) AS q_2\n-  SubqueryAlias: q1\n-    Union\n-      Projection: t.b, t.p, t.q\n-        TableScan: t\n-      Projection: CAST(NULL AS Struct(\"x\": Int32, \"y\": Int32, \"z\": Struct(\"x\": Int32, \"y\": Boolean))) AS b, u.d AS p, u.d AS q\n-        TableScan: u\n+Schema error: Schema contains duplicate qualified field name u.d\n"}}

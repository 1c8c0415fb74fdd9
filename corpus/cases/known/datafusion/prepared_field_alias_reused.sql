-- known: prepared_field_alias_reused
-- planfuzz case, format 1
-- id: f610e2915e
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- blame: datafusion.optimizer.enable_leaf_expression_pushdown, extract_leaf_expressions, optimize_projections, push_down_leaf_projections
-- needs: a prepared statement, a scalar subquery, a STRUCT, a computed key that sorts or groups, an empty table, ORDER BY
-- seed: 53
-- index: 2323
-- error: "Optimizer rule 'push_down_leaf_projections' failed\ncaused by\nSchema error: Schema contains duplicate unqualified field name __datafusion_extracted_1"

CREATE TABLE t (b STRUCT<x INTEGER, y DATE, z STRUCT<x INTEGER, y INTEGER> >);
CREATE TABLE t1 (c INTEGER);

PREPARE p AS
SELECT (SELECT b['z'] AS n FROM t ORDER BY b['y']) FROM t1;
EXECUTE p;

-- planfuzz data: {"sql":"bf81681232cf60da","sum":"9d99b81dd11fde21","data":{"case":{"form":"prepared","query":{"project":{"input":{"scan":{"cols":[{"id":7,"name":"c","type":"INTEGER"}],"sources":["c"],"table":"t1"}},"items":[{"col":{"id":14,"name":"p","type":"STRUCT(\"x\" INTEGER, \"y\" INTEGER)"},"expr":{"op":"scalar","query":{"project":{"input":{"sort":{"input":{"scan":{"cols":[{"id":11,"name":"b","type":"STRUCT(\"x\" INTEGER, \"y\" DATE, \"z\" STRUCT(\"x\" INTEGER, \"y\" INTEGER))"}],"sources":["b"],"table":"t"}},"order":[{"expr":{"args":[{"id":11,"name":"b","op":"column","type":"STRUCT(\"x\" INTEGER, \"y\" DATE, \"z\" STRUCT(\"x\" INTEGER, \"y\" INTEGER))"}],"name":"y","op":"field","type":"DATE"}}]}},"items":[{"col":{"id":13,"name":"n","type":"STRUCT(\"x\" INTEGER, \"y\" INTEGER)"},"expr":{"args":[{"id":11,"name":"b","op":"column","type":"STRUCT(\"x\" INTEGER, \"y\" DATE, \"z\" STRUCT(\"x\" INTEGER, \"y\" INTEGER))"}],"name":"z","op":"field","type":"STRUCT(\"x\" INTEGER, \"y\" INTEGER)"}}]}},"type":"STRUCT(\"x\" INTEGER, \"y\" INTEGER)"}}]}},"tables":[{"columns":[{"name":"b","type":"STRUCT(\"x\" INTEGER, \"y\" DATE, \"z\" STRUCT(\"x\" INTEGER, \"y\" INTEGER))"}],"name":"t"},{"columns":[{"name":"c","type":"INTEGER"}],"name":"t1"}]},"dialect":[{"default_null_order":true},{"alias_computed":false}]}}

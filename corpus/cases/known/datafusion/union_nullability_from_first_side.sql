-- known: union_nullability_from_first_side
-- planfuzz case, format 1
-- id: 414915267f
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- blame: datafusion.optimizer.enable_leaf_expression_pushdown, extract_leaf_expressions, optimize_projections, push_down_leaf_projections
-- step: physical planner
-- step is: proved
-- needs: an aggregation, a STRUCT, UNION ALL, a cast, a computed key that sorts or groups, an empty table, a NOT NULL column
-- seed: 51
-- index: 1391
-- error: "Internal error: Physical input schema should be the same as the one converted from logical input schema. Differences: \n\t- field nullability at index 0 [a]: (physical) true vs (logical) false.\nThis issue was likely caused by a bug in DataFusion's code. Please help us to resolve this by filing a bug report in our issue tracker: https://github.com/apache/datafusion/issues"

CREATE TABLE t (a INTEGER NOT NULL, b STRUCT<x SMALLINT, y SMALLINT>);
CREATE TABLE t1 (y INTEGER, z STRUCT<x SMALLINT, y SMALLINT>);

SELECT
  a,
  CASE
    WHEN b IS NOT NULL THEN named_struct('x', CAST(b['x'] AS VARCHAR), 'y', CAST(b['y'] AS VARCHAR))
  END
FROM (SELECT * FROM t UNION ALL SELECT * FROM t1) AS q1
GROUP BY
  a,
  CASE
    WHEN b IS NOT NULL THEN named_struct('x', CAST(b['x'] AS VARCHAR), 'y', CAST(b['y'] AS VARCHAR))
  END;

-- planfuzz data: {"sql":"b58331035811795d","sum":"a2469a1001d81ac1","data":{"case":{"query":{"aggregate":{"input":{"set_op":{"all":true,"cols":[{"id":11,"name":"a","type":"INTEGER"},{"id":12,"name":"b","type":"STRUCT(\"x\" SMALLINT, \"y\" SMALLINT)"}],"kind":"union","left":{"scan":{"cols":[{"id":4,"name":"a","type":"INTEGER"},{"id":5,"name":"b","type":"STRUCT(\"x\" SMALLINT, \"y\" SMALLINT)"}],"sources":["a","b"],"table":"t"}},"right":{"scan":{"cols":[{"id":9,"name":"y","type":"INTEGER"},{"id":10,"name":"z","type":"STRUCT(\"x\" SMALLINT, \"y\" SMALLINT)"}],"sources":["y","z"],"table":"t1"}}}},"keys":[{"col":{"id":14,"name":"a","type":"INTEGER"},"expr":{"id":11,"name":"a","op":"column","type":"INTEGER"}},{"col":{"id":16,"name":"r","type":"STRUCT(\"x\" VARCHAR, \"y\" VARCHAR)"},"expr":{"args":[{"id":12,"name":"b","op":"column","type":"STRUCT(\"x\" SMALLINT, \"y\" SMALLINT)"}],"op":"cast","type":"STRUCT(\"x\" VARCHAR, \"y\" VARCHAR)"}}]}},"tables":[{"columns":[{"name":"a","not_null":true,"type":"INTEGER"},{"name":"b","type":"STRUCT(\"x\" SMALLINT, \"y\" SMALLINT)"}],"name":"t"},{"columns":[{"name":"y","type":"INTEGER"},{"name":"z","type":"STRUCT(\"x\" SMALLINT, \"y\" SMALLINT)"}],"name":"t1"}]},"dialect":{"alias_computed":false},"step_diff":"@@ -1,8 +1,3 @@\n-Projection: q1.a, CASE WHEN q1.b IS NOT NULL THEN named_struct(Utf8(\"x\"),__datafusion_extracted_1,Utf8(\"y\"),__datafusion_extracted_2) END AS CASE WHEN q1.b IS NOT NULL THEN named_struct(Utf8(\"x\"),q1.b[x],Utf8(\"y\"),q1.b[y]) END\n-  Aggregate: groupBy=[[q1.a, CASE WHEN q1.b IS NOT NULL THEN named_struct(Utf8(\"x\"), CAST(__datafusion_extracted_1 AS Utf8View), Utf8(\"y\"), CAST(__datafusion_extracted_2 AS Utf8View)) END]], aggr=[[]]\n-    SubqueryAlias: q1\n-      Union\n-        Projection: t.a, t.b, get_field(t.b, Utf8(\"x\")) AS __datafusion_extracted_1, get_field(t.b, Utf8(\"y\")) AS __datafusion_extracted_2\n-          TableScan: t projection=[a, b]\n-        Projection: t1.y AS a, t1.z AS b, get_field(t1.z, Utf8(\"x\")) AS __datafusion_extracted_1, get_field(t1.z, Utf8(\"y\")) AS __datafusion_extracted_2\n-          TableScan: t1 projection=[y, z]\n+Internal error: Physical input schema should be the same as the one converted from logical input schema. Differences: \n+\t- field nullability at index 0 [a]: (physical) true vs (logical) false.\n+This issue was likely caused by a bug in DataFusion's code. Please help us to resolve this by filing a bug report in our issue tracker: https://github.com/apache/datafusion/issues\n"}}

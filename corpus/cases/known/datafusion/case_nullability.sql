-- known: case_nullability
-- planfuzz case, format 1
-- id: 5ad49a350d
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- step: physical planner
-- step is: proved
-- needs: random() in a computed column, an aggregation, CASE or COALESCE, an empty table
-- seed: 21
-- index: 2735
-- error: "Internal error: Physical input schema should be the same as the one converted from logical input schema. Differences: \n\t- field nullability at index 0 [x]: (physical) true vs (logical) false.\nThis issue was likely caused by a bug in DataFusion's code. Please help us to resolve this by filing a bug report in our issue tracker: https://github.com/apache/datafusion/issues"

CREATE TABLE t (a INTEGER, b INTEGER);

SELECT x
FROM (
  SELECT
    b,
    a,
    CASE
      WHEN random() < 1.0 THEN CASE WHEN b = a THEN b ELSE 0 END
      ELSE 0
    END AS x
  FROM t
) AS q1
GROUP BY x;

-- planfuzz data: {"sql":"e21c984f46db625e","sum":"e929e93a1196b108","data":{"case":{"query":{"aggregate":{"input":{"scan":{"cols":[{"id":4,"name":"b","type":"INTEGER"},{"id":5,"name":"a","type":"INTEGER"}],"sources":["b","a"],"table":"t"}},"keys":[{"col":{"id":20,"name":"y","type":"INTEGER"},"expr":{"args":[{"args":[{"op":"random","type":"DOUBLE"},{"op":"literal","type":"DOUBLE","value":{"double":"1.0"}}],"op":"\u003c","type":"BOOLEAN"},{"args":[{"args":[{"id":4,"name":"p","op":"column","type":"INTEGER"},{"id":5,"name":"a","op":"column","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},{"id":4,"name":"p","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":0}],"op":"case","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":0}],"op":"case","type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"INTEGER"}],"name":"t"}]},"dialect":{"plain_literals":true},"step_diff":"@@ -1,5 +1,3 @@\n-Projection: q1.x\n-  Aggregate: groupBy=[[q1.x]], aggr=[[]]\n-    SubqueryAlias: q1\n-      Projection: t.b, t.a, CASE WHEN random() \u003c Float64(1) THEN CASE WHEN t.b = t.a THEN t.b ELSE CAST(Int64(0) AS Int32) END ELSE CAST(Int64(0) AS Int32) END AS x\n-        TableScan: t\n+Internal error: Physical input schema should be the same as the one converted from logical input schema. Differences: \n+\t- field nullability at index 2 [x]: (physical) true vs (logical) false.\n+This issue was likely caused by a bug in DataFusion's code. Please help us to resolve this by filing a bug report in our issue tracker: https://github.com/apache/datafusion/issues\n"}}

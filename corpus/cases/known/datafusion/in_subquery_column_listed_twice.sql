-- known: in_subquery_column_listed_twice
-- planfuzz case, format 1
-- id: 47c59a654e
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- suspects: extract_equijoin_predicate
-- step: decorrelate_predicate_subquery
-- step is: proved
-- needs: IN or ANY over a subquery, an empty table, a filter, ORDER BY
-- seed: 35
-- index: 2443
-- error: "Optimizer rule 'decorrelate_predicate_subquery' failed\ncaused by\nError during planning: Projections require unique expression names but the expression \"__correlated_sq_1.k\" at position 0 and \"__correlated_sq_1.k\" at position 1 have the same name. Consider aliasing (\"AS\") one of them."

CREATE TABLE v (c INTEGER);

SELECT c
FROM v
WHERE (NULL IN (SELECT 0 FROM v AS v_2 ORDER BY c)) IS NULL;

-- planfuzz data: {"sql":"1f47d7e70ea81d1c","sum":"e44d793088f881d4","data":{"case":{"query":{"filter":{"cond":{"args":[{"args":[{"op":"literal","type":"INTEGER"}],"name":"=","op":"any","query":{"project":{"input":{"sort":{"input":{"scan":{"cols":[{"id":49,"name":"c","type":"INTEGER"}],"sources":["c"],"table":"v"}},"order":[{"expr":{"id":49,"name":"c","op":"column","type":"INTEGER"}}]}},"items":[{"col":{"id":43,"name":"k","type":"INTEGER"},"expr":{"op":"literal","type":"INTEGER","value":0}}]}},"type":"BOOLEAN"}],"op":"is_null","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":41,"name":"c","type":"INTEGER"}],"sources":["c"],"table":"v"}}}},"tables":[{"columns":[{"name":"c","type":"INTEGER"}],"name":"v"}]},"dialect":[{"plain_literals":true},{"plain_nulls":true},{"default_null_order":true},{"alias_computed":false}],"step_diff":"@@ -1,9 +1 @@\n-Projection: v.c\n-  Filter: CAST(NULL AS Int32) IN (\u003csubquery\u003e) IS NULL\n-    Subquery:\n-      Projection: k\n-        Sort: v_2.c ASC NULLS LAST\n-          Projection: CAST(Int64(0) AS Int32) AS k, v_2.c\n-            SubqueryAlias: v_2\n-              TableScan: v\n-    TableScan: v\n+Error during planning: Projections require unique expression names but the expression \"__correlated_sq_1.k\" at position 0 and \"__correlated_sq_1.k\" at position 1 have the same name. Consider aliasing (\"AS\") one of them.\n"}}

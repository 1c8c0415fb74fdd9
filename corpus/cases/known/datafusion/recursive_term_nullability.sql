-- known: recursive_term_nullability
-- planfuzz case, format 1
-- id: 4955ad6338
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: new-error
-- reason: only the optimized run cannot be planned
-- blame: common_sub_expression_eliminate, simplify_expressions
-- step: physical planner
-- step is: proved
-- needs: a recursive CTE, CASE or COALESCE, an empty table, a NOT NULL column
-- seed: 21
-- index: 2315
-- error: Error during planning: Cannot project plan column 0 ('k') to expected output field 'a': field nullability differs (input field: Field { name: "k", data_type: Int32, nullable: true }, expected field: Field { name: "a", data_type: Int32 })

CREATE TABLE t (a INTEGER NOT NULL);

WITH RECURSIVE rec AS (SELECT a FROM t UNION ALL SELECT coalesce(a, a, 0) FROM rec)
SELECT a
FROM rec;

-- planfuzz data: {"sql":"31d39f3bd0756202","sum":"8a9fdf0bfadda0dc","data":{"case":{"query":{"recursive":{"all":true,"anchor":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}},"cols":[{"id":5,"name":"a","type":"INTEGER"}],"id":1,"name":"rec","step":{"project":{"input":{"cte_ref":{"cols":[{"id":8,"name":"a","type":"INTEGER"}],"id":1}},"items":[{"col":{"id":11,"name":"k","type":"INTEGER"},"expr":{"args":[{"id":8,"name":"a","op":"column","type":"INTEGER"},{"id":8,"name":"a","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":0}],"op":"coalesce","type":"INTEGER"}}]}}}},"tables":[{"columns":[{"name":"a","not_null":true,"type":"INTEGER"}],"name":"t"}]},"dialect":[{"plain_literals":true},{"alias_computed":false}],"step_diff":"@@ -1,8 +1 @@\n-Projection: rec.a\n-  SubqueryAlias: rec\n-    RecursiveQuery: is_distinct=false\n-      Projection: t.a\n-        TableScan: t\n-      Projection: CASE WHEN __common_expr_1 THEN rec.a WHEN __common_expr_1 THEN rec.a ELSE Int32(0) END AS k\n-        Projection: rec.a IS NOT NULL AS __common_expr_1, rec.a\n-          TableScan: rec\n+Error during planning: Cannot project plan column 0 ('k') to expected output field 'a': field nullability differs (input field: Field { name: \"k\", data_type: Int32, nullable: true }, expected field: Field { name: \"a\", data_type: Int32 })\n"}}

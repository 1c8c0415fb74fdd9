-- known: not_in_ignores_correlation
-- planfuzz case, format 1
-- id: 1e50878afa
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is missing
-- blame: simplify_expressions
-- suspects: extract_equijoin_predicate
-- step: decorrelate_predicate_subquery
-- step is: suspected
-- needs: a correlated subquery, IN or ANY over a subquery, OR, a filter
-- seed: 101
-- index: 2107
-- expected: 1 row
--   (0)
-- actual: no rows

CREATE TABLE u (x INTEGER) AS VALUES (0);

SELECT x
FROM u
WHERE NOT (FALSE OR x IN (SELECT NULL FROM u AS u_2 WHERE u.x IS NULL));

-- planfuzz data: {"sql":"f5f125102fe4bb65","sum":"9b4fdb5238483c6f","data":{"case":{"query":{"filter":{"cond":{"args":[{"args":[{"op":"literal","type":"BOOLEAN","value":false},{"args":[{"id":7,"name":"a","op":"column","type":"INTEGER"}],"name":"=","op":"any","query":{"project":{"input":{"filter":{"cond":{"args":[{"id":7,"name":"a","op":"column","type":"INTEGER"}],"op":"is_null","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":12,"name":"x","type":"INTEGER"}],"sources":["x"],"table":"u"}}}},"items":[{"col":{"id":15,"name":"q","type":"INTEGER"},"expr":{"op":"literal","type":"INTEGER"}}]}},"type":"BOOLEAN"}],"op":"or","type":"BOOLEAN"}],"op":"not","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":7,"name":"x","type":"INTEGER"}],"sources":["x"],"table":"u"}}}},"tables":[{"columns":[{"name":"x","type":"INTEGER"}],"name":"u","rows":[[0]]}]},"expected":[[0]],"dialect":[{"plain_nulls":true},{"alias_computed":false}],"step_diff":"@@ -1,8 +1,7 @@\n Projection: u.x\n-  Filter: NOT u.x IN (\u003csubquery\u003e)\n-    Subquery:\n+  LeftAnti Join:  Filter: u.x = __correlated_sq_1.q AND u.x IS NULL null_aware\n+    TableScan: u\n+    SubqueryAlias: __correlated_sq_1\n       Projection: Int32(NULL) AS q\n-        Filter: outer_ref(u.x) IS NULL\n-          SubqueryAlias: u_2\n-            TableScan: u\n-    TableScan: u\n+        SubqueryAlias: u_2\n+          TableScan: u\n"}}

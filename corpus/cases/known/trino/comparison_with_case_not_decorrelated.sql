-- known: comparison_with_case_not_decorrelated
-- planfuzz case, format 1
-- id: daea2df262
-- target: trino
-- version: 483
-- dialect: trino
-- verdict: new-error
-- reason: only the optimized run cannot be planned
-- blame: SimplifyExpressions
-- step: CheckSubqueryNodesAreRewritten
-- step is: proved
-- needs: a correlated subquery, an aggregation, a scalar subquery, CASE or COALESCE, an empty table, a filter
-- seed: 21
-- index: 5749
-- error: NOT_SUPPORTED: Given correlated subquery is not supported

CREATE TABLE t1 (q INTEGER);

SELECT (
  SELECT 0
  FROM (
    SELECT q, 0 IS NULL AS x
    FROM t1 AS t1_2
    WHERE q = CASE WHEN t1.q IS NULL THEN 0 ELSE 1 END
  ) AS q1
  GROUP BY q1.x
)
FROM t1;

-- planfuzz data: {"sql":"a14ba4208bf483cf","sum":"b04d16d0b543dd55","data":{"case":{"query":{"project":{"input":{"scan":{"cols":[{"id":4,"name":"q","type":"INTEGER"}],"sources":["q"],"table":"t1"}},"items":[{"col":{"id":29,"name":"w","type":"INTEGER"},"expr":{"op":"scalar","query":{"project":{"input":{"aggregate":{"input":{"filter":{"cond":{"args":[{"id":24,"name":"p","op":"column","type":"INTEGER"},{"args":[{"args":[{"id":4,"name":"q","op":"column","type":"INTEGER"}],"op":"is_null","type":"BOOLEAN"},{"op":"literal","type":"INTEGER","value":0},{"op":"literal","type":"INTEGER","value":1}],"op":"case","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":24,"name":"q","type":"INTEGER"}],"sources":["q"],"table":"t1"}}}},"keys":[{"col":{"id":26,"name":"q","type":"BOOLEAN"},"expr":{"args":[{"op":"literal","type":"INTEGER","value":0}],"op":"is_null","type":"BOOLEAN"}}]}},"items":[{"col":{"id":28,"name":"s","type":"INTEGER"},"expr":{"op":"literal","type":"INTEGER","value":0}}]}},"type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"q","type":"INTEGER"}],"name":"t1"}]},"step_diff":"@@ -1,50 +1 @@\n-Output[columnNames = [_col0]]\n-    Layout: [expr_1:integer]\n-    _col0 := expr_1\n-   Project[]\n-       Layout: [q:integer, expr_gid:boolean, expr_1:integer]\n-      Project[]\n-          Layout: [q:integer, expr_gid:boolean, expr_1:integer]\n-         Project[]\n-             Layout: [q:integer, expr_gid:boolean, expr_1:integer]\n-            Project[]\n-                Layout: [q:integer, expr_gid:boolean, expr_1:integer]\n-               FilterProject[filterPredicate = (CASE is_distinct WHEN (match_operand = boolean 'true') THEN boolean 'true' ELSE CAST(fail(integer '28', varchar 'Scalar sub-query has returned multiple rows') AS boolean) END)]\n-                   Layout: [q:integer, expr_gid:boolean, expr_1:integer]\n-                  MarkDistinct[distinct = [q:integer, unique:bigint], marker = is_distinct]\n-                      Layout: [q:integer, unique:bigint, expr_gid:boolean, expr_1:integer, is_distinct:boolean]\n-                     CorrelatedJoin[correlation = [q]]\n-                         Layout: [q:integer, unique:bigint, expr_gid:boolean, expr_1:integer]\n-                        AssignUniqueId[]\n-                            Layout: [q:integer, unique:bigint]\n-                           TableScan[table = memory:default.t1]\n-                               Layout: [q:integer]\n-                               q := q:integer\n-                        Project[]\n-                            Layout: [expr_gid:boolean, expr_1:integer]\n-                           Project[]\n-                               Layout: [expr_gid:boolean, expr_1:integer]\n-                              Project[]\n-                                  Layout: [expr_gid:boolean, expr_1:integer]\n-                                 Project[]\n-                                     Layout: [expr_gid:boolean, expr_1:integer]\n-                                     expr_1 := integer '0'\n-                                    Aggregate[keys = [expr_gid]]\n-                                        Layout: [expr_gid:boolean]\n-                                       Project[]\n-                                           Layout: [q_0:integer, expr:boolean, expr_gid:boolean]\n-                                           expr_gid := expr\n-                                          Project[]\n-                                              Layout: [q_0:integer, expr:boolean]\n-                                             Project[]\n-                                                 Layout: [q_0:integer, expr:boolean]\n-                                                Project[]\n-                                                    Layout: [q_0:integer, expr:boolean]\n-                                                   Project[]\n-                                                       Layout: [q_0:integer, expr:boolean]\n-                                                      Project[]\n-                                                          Layout: [q_0:integer, expr:boolean]\n-                                                         ScanFilterProject[table = memory:default.t1, filterPredicate = (CASE WHEN (q IS NULL) THEN (integer '0' = q_0) ELSE (integer '1' = q_0) END)]\n-                                                             Layout: [q_0:integer, expr:boolean]\n-                                                             expr := boolean 'false'\n-                                                             q_0 := q:integer\n+NOT_SUPPORTED: Given correlated subquery is not supported\n"}}

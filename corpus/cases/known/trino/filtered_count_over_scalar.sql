-- known: filtered_count_over_scalar
-- planfuzz case, format 1
-- id: ad73f9aaa4
-- target: trino
-- version: 483
-- dialect: trino
-- verdict: wrong-result
-- reason: 1 row is missing and 1 row is extra
-- blame: PruneAggregationColumns, PruneCorrelatedJoinColumns, PruneCorrelatedJoinCorrelation, PruneCountAggregationOverScalar, PruneOutputSourceColumns, RemoveRedundantIdentityProjections, RemoveTrivialFilters
-- step: PruneCountAggregationOverScalar
-- step is: proved
-- needs: FILTER on an aggregate, an aggregation, a scalar subquery, an empty table
-- seed: 1
-- index: 91
-- expected: 1 row
--   (0, NULL)
-- actual: 1 row
--   (1, NULL)

CREATE TABLE t (x INTEGER);

SELECT s, (SELECT x FROM t)
FROM (
  SELECT count(*) AS r, count(*) FILTER (WHERE 0 IS NULL) AS s
  FROM (SELECT count(*) AS q FROM t) AS q1
) AS q1;

-- planfuzz data: {"sql":"51ce02e34d0f5f3e","sum":"244da293f6e12086","data":{"case":{"query":{"project":{"input":{"aggregate":{"aggs":[{"col":{"id":16,"name":"r","type":"BIGINT"},"func":"count"},{"col":{"id":17,"name":"s","type":"BIGINT"},"filter":{"args":[{"op":"literal","type":"INTEGER","value":0}],"op":"is_null","type":"BOOLEAN"},"func":"count"}],"input":{"aggregate":{"aggs":[{"col":{"id":15,"name":"q","type":"BIGINT"},"func":"count"}],"input":{"scan":{"cols":[{"id":26,"name":"x","type":"INTEGER"}],"sources":["x"],"table":"t"}}}}}},"items":[{"col":{"id":19,"name":"x","type":"BIGINT"},"expr":{"id":17,"name":"s","op":"column","type":"BIGINT"}},{"col":{"id":25,"name":"p","type":"INTEGER"},"expr":{"op":"scalar","query":{"scan":{"cols":[{"id":20,"name":"x","type":"INTEGER"}],"sources":["x"],"table":"t"}},"type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"x","type":"INTEGER"}],"name":"t"}]},"expected":[[0,null]],"actual":[[1,null]],"step_diff":"@@ -4,18 +4,9 @@\n     _col1 := x_2\n    CorrelatedJoin[]\n        Layout: [count_1:bigint, x_2:integer]\n-      Aggregate[]\n+      Values[]\n           Layout: [count_1:bigint]\n-          count_1 := count(*) (mask = expr)\n-         Project[]\n-             Layout: [count:bigint, expr:boolean]\n-             expr := (integer '0' IS NULL)\n-            Aggregate[]\n-                Layout: [count:bigint]\n-                count := count(*)\n-               TableScan[table = memory:default.t]\n-                   Layout: [x:integer]\n-                   x := x:integer\n+          (bigint '1')\n       EnforceSingleRow[]\n           Layout: [x_2:integer]\n          TableScan[table = memory:default.t]\n"}}

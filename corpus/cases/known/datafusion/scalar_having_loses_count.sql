-- known: scalar_having_loses_count
-- planfuzz case, format 1
-- id: 7e1d2fa87a
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is missing and 1 row is extra
-- blame: simplify_expressions
-- step: scalar_subquery_to_join
-- step is: suspected
-- needs: a correlated subquery, an aggregation, a scalar subquery, a filter, a NULL in a table
-- seed: 31
-- index: 4105
-- expected: 1 row
--   (0)
-- actual: 1 row
--   (NULL)

CREATE TABLE t (b INTEGER) AS VALUES (NULL);

SELECT (
  SELECT count(*)
  FROM t AS t_2
  WHERE t_2.b = t.b
  HAVING count(*) = count(*)
)
FROM t;

-- planfuzz data: {"sql":"2cb66de8637c1e7c","sum":"94506bb3a6dbf223","data":{"case":{"query":{"project":{"input":{"scan":{"cols":[{"id":14,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"t"}},"items":[{"col":{"id":13,"name":"k","type":"BIGINT"},"expr":{"op":"scalar","query":{"filter":{"cond":{"args":[{"id":16,"name":"z","op":"column","type":"BIGINT"},{"id":16,"name":"z","op":"column","type":"BIGINT"}],"op":"=","type":"BOOLEAN"},"input":{"aggregate":{"aggs":[{"col":{"id":16,"name":"z","type":"BIGINT"},"func":"count"}],"input":{"filter":{"cond":{"args":[{"id":19,"name":"c","op":"column","type":"INTEGER"},{"id":14,"name":"b","op":"column","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":19,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"t"}}}}}}}},"type":"BIGINT"}}]}},"tables":[{"columns":[{"name":"b","type":"INTEGER"}],"name":"t","rows":[[null]]}]},"expected":[[0]],"actual":[[null]],"dialect":{"alias_computed":false},"step_diff":"@@ -1,9 +1,9 @@\n-Projection: (\u003csubquery\u003e) AS k\n-  Subquery:\n-    Projection: count(Int64(1)) AS count(*) AS z\n-      Filter: Boolean(true)\n-        Aggregate: groupBy=[[]], aggr=[[count(Int64(1))]]\n-          Filter: t_2.b = outer_ref(t.b)\n+Projection: __scalar_sq_1.z AS k\n+  Left Join:  Filter: __scalar_sq_1.b = t.b\n+    TableScan: t\n+    SubqueryAlias: __scalar_sq_1\n+      Projection: count(Int64(1)) AS count(*) AS z, t_2.b\n+        Filter: Boolean(true)\n+          Aggregate: groupBy=[[t_2.b, Boolean(true) AS __always_true]], aggr=[[count(Int64(1))]]\n             SubqueryAlias: t_2\n               TableScan: t\n-  TableScan: t\n"}}

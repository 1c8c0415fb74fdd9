-- known: delete_loses_condition
-- planfuzz case, format 1
-- id: 5eeb21e8da
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is missing
-- suspects: decorrelate_predicate_subquery, OutputRequirements, EnsureCooperative
-- step: decorrelate_predicate_subquery
-- step is: suspected
-- needs: a DELETE, EXISTS, an empty table, a filter
-- seed: 1
-- index: 164
-- expected: 1 row
--   (0)
-- actual: no rows

CREATE TABLE t (a INTEGER);
CREATE TABLE u (b INTEGER) AS VALUES (0);

DELETE FROM u WHERE EXISTS (SELECT a FROM t);
SELECT b FROM u;

-- planfuzz data: {"sql":"1af842f6980fe572","sum":"402482f6969bed81","data":{"case":{"form":"delete","query":{"filter":{"cond":{"args":[{"op":"exists","query":{"scan":{"cols":[{"id":4,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}},"type":"BOOLEAN"}],"op":"is_not_true","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":1,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"u"}}}},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"name":"t"},{"columns":[{"name":"b","type":"INTEGER"}],"name":"u","rows":[[0]]}]},"expected":[[0]],"step_diff":"@@ -1,6 +1,6 @@\n Dml: op=[Delete] table=[u]\n-  Filter: EXISTS (\u003csubquery\u003e)\n-    Subquery:\n+  LeftSemi Join:  Filter: Boolean(true)\n+    TableScan: u\n+    SubqueryAlias: __correlated_sq_1\n       Projection: t.a\n         TableScan: t\n-    TableScan: u\n"}}

-- known: delete_loses_condition
-- planfuzz case, format 1
-- id: 370a6b7ce4
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: new-error
-- reason: only the optimized run cannot be planned
-- blame: eliminate_outer_join, push_down_filter
-- step: physical planner
-- step is: proved
-- needs: a correlated subquery, an UPDATE, an aggregation, a scalar subquery, a filter
-- seed: 1
-- index: 279
-- error: "UPDATE operation on table 'u'\ncaused by\nSchema error: No field named \"min(u_2.a)\".\nValid fields are a."
-- expected: 1 row
--   (0)

CREATE TABLE u (a INTEGER) AS VALUES (0);

UPDATE u
SET a = 0
WHERE (SELECT min(u_2.a) FROM u AS u_2 WHERE u_2.a = u.a) = 0;
SELECT a FROM u;

-- planfuzz data: {"sql":"9b51b9b6cca03058","sum":"a9ae0389b586bd8b","data":{"case":{"form":"update","query":{"project":{"input":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"u"}},"items":[{"col":{"id":14,"name":"p","type":"INTEGER"},"expr":{"args":[{"args":[{"op":"scalar","query":{"aggregate":{"aggs":[{"args":[{"id":11,"name":"a","op":"column","type":"INTEGER"}],"col":{"id":13,"name":"n","type":"INTEGER"},"func":"min"}],"input":{"filter":{"cond":{"args":[{"id":11,"name":"a","op":"column","type":"INTEGER"},{"id":1,"name":"a","op":"column","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":11,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"u"}}}}}},"type":"INTEGER"},{"op":"literal","type":"INTEGER","value":0}],"op":"=","type":"BOOLEAN"},{"op":"literal","type":"INTEGER","value":0},{"id":1,"name":"a","op":"column","type":"INTEGER"}],"op":"case","type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"name":"u","rows":[[0]]}]},"expected":[[0]],"dialect":[{"plain_literals":true},{"alias_computed":false}],"step_diff":"@@ -1,11 +1,4 @@\n-Dml: op=[Update] table=[u]\n-  Projection: CAST(Int64(0) AS Int32) AS a\n-    Projection: u.a\n-      Inner Join:  Filter: __scalar_sq_1.a = u.a\n-        TableScan: u\n-        SubqueryAlias: __scalar_sq_1\n-          Projection: CAST(min(u_2.a) AS n AS Int64), u_2.a, __always_true\n-            Filter: CAST(min(u_2.a) AS n AS Int64) = Int64(0)\n-              Aggregate: groupBy=[[u_2.a, Boolean(true) AS __always_true]], aggr=[[min(u_2.a)]]\n-                SubqueryAlias: u_2\n-                  TableScan: u\n+UPDATE operation on table 'u'\n+caused by\n+Schema error: No field named \"min(u_2.a)\".\n+Valid fields are a.\n"}}

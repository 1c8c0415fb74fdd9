-- known: scalar_subquery_of_two_counts
-- planfuzz case, format 1
-- id: 9d8a63abb2
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- step: scalar_subquery_to_join
-- step is: proved
-- needs: a correlated subquery, an aggregate without GROUP BY, an aggregation, a scalar subquery, an empty table, a filter
-- seed: 271
-- index: 315
-- error: "Optimizer rule 'scalar_subquery_to_join' failed\ncaused by\nSchema error: No field named __always_true.\nValid fields are q1.s, q1.w."

CREATE TABLE u (b INTEGER);

SELECT (
  SELECT q1.s
  FROM (SELECT count(*) AS s, count(*) AS w FROM u AS u_2 WHERE b = u.b) AS q1
)
FROM u;

-- planfuzz data: {"sql":"b51b4afe979ffe81","sum":"88f32bd352f77c6d","data":{"case":{"query":{"project":{"input":{"scan":{"cols":[{"id":2,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"u"}},"items":[{"col":{"id":20,"name":"y","type":"BIGINT"},"expr":{"op":"scalar","query":{"project":{"input":{"aggregate":{"aggs":[{"col":{"id":17,"name":"s","type":"BIGINT"},"func":"count"},{"col":{"id":18,"name":"w","type":"BIGINT"},"func":"count"}],"input":{"filter":{"cond":{"args":[{"id":15,"name":"b","op":"column","type":"INTEGER"},{"id":2,"name":"b","op":"column","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":15,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"u"}}}}}},"items":[{"col":{"id":17,"name":"s","type":"BIGINT"},"expr":{"id":17,"name":"s","op":"column","type":"BIGINT"}}]}},"type":"BIGINT"}}]}},"tables":[{"columns":[{"name":"b","type":"INTEGER"}],"name":"u"}]},"dialect":{"alias_computed":false},"step_diff":"@@ -1,10 +1,2 @@\n-Projection: (\u003csubquery\u003e)\n-  Subquery:\n-    Projection: q1.s\n-      SubqueryAlias: q1\n-        Projection: count(Int64(1)) AS count(*) AS s, count(Int64(1)) AS count(*) AS w\n-          Aggregate: groupBy=[[]], aggr=[[count(Int64(1))]]\n-            Filter: u_2.b = outer_ref(u.b)\n-              SubqueryAlias: u_2\n-                TableScan: u\n-  TableScan: u\n+Schema error: No field named __always_true.\n+Valid fields are q1.s, q1.w.\n"}}

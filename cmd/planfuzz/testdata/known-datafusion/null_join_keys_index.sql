-- known: null_join_keys_index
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
-- needs: a correlated subquery, an aggregation, a scalar subquery, an empty table, a filter
-- seed: 1
-- index: 256
-- error: "Optimizer rule 'scalar_subquery_to_join' failed\ncaused by\nSchema error: No field named q1.b. Did you mean 'q1.p'?\nValid fields are q1.p."

CREATE TABLE u (b INTEGER);

SELECT b
FROM u
WHERE (
  SELECT count(*)
  FROM (SELECT count(*) AS p FROM u AS u_2 WHERE b = u.b) AS q1
) = 0;

-- planfuzz data: {"sql":"59e309cc28130239","sum":"454ef983fabd2196","data":{"case":{"query":{"filter":{"cond":{"args":[{"op":"scalar","query":{"aggregate":{"aggs":[{"col":{"id":15,"name":"q","type":"BIGINT"},"func":"count"}],"input":{"aggregate":{"aggs":[{"col":{"id":14,"name":"p","type":"BIGINT"},"func":"count"}],"input":{"filter":{"cond":{"args":[{"id":13,"name":"b","op":"column","type":"INTEGER"},{"id":1,"name":"b","op":"column","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":13,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"u"}}}}}}}},"type":"BIGINT"},{"op":"literal","type":"BIGINT","value":0}],"op":"=","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":1,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"u"}}}},"tables":[{"columns":[{"name":"b","type":"INTEGER"}],"name":"u"}]},"dialect":{"alias_computed":false},"step_diff":"@@ -1,12 +1,2 @@\n-Projection: u.b\n-  Filter: (\u003csubquery\u003e) = Int64(0)\n-    Subquery:\n-      Projection: count(Int64(1)) AS count(*) AS q\n-        Aggregate: groupBy=[[]], aggr=[[count(Int64(1))]]\n-          SubqueryAlias: q1\n-            Projection: count(Int64(1)) AS count(*) AS p\n-              Aggregate: groupBy=[[]], aggr=[[count(Int64(1))]]\n-                Filter: u_2.b = outer_ref(u.b)\n-                  SubqueryAlias: u_2\n-                    TableScan: u\n-    TableScan: u\n+Schema error: No field named q1.b. Did you mean 'q1.p'?\n+Valid fields are q1.p.\n"}}

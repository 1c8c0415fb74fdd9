-- known: null_join_keys_index
-- planfuzz case, format 1
-- id: e09da77162
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- step: decorrelate_predicate_subquery
-- step is: proved
-- needs: a correlated subquery, EXISTS, an empty table, a filter
-- seed: 31
-- index: 1465
-- error: "Optimizer rule 'decorrelate_predicate_subquery' failed\ncaused by\nSchema error: No field named q1.b. Did you mean 'q1.c'?\nValid fields are q1.c."

CREATE TABLE u (b INTEGER, c INTEGER);

SELECT b
FROM u
WHERE EXISTS (SELECT q1.c FROM (SELECT c FROM u AS u_2 WHERE b = u.b) AS q1);

-- planfuzz data: {"sql":"d331b30c77ae8604","sum":"0d755d9f08096d27","data":{"case":{"query":{"filter":{"cond":{"op":"exists","query":{"project":{"input":{"project":{"input":{"filter":{"cond":{"args":[{"id":5,"name":"b","op":"column","type":"INTEGER"},{"id":2,"name":"b","op":"column","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":4,"name":"c","type":"INTEGER"},{"id":5,"name":"b","type":"INTEGER"}],"sources":["c","b"],"table":"u"}}}},"items":[{"col":{"id":4,"name":"a","type":"INTEGER"},"expr":{"id":4,"name":"c","op":"column","type":"INTEGER"}}]}},"items":[{"col":{"id":4,"name":"a","type":"INTEGER"},"expr":{"id":4,"name":"a","op":"column","type":"INTEGER"}}]}},"type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":2,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"u"}}}},"tables":[{"columns":[{"name":"b","type":"INTEGER"},{"name":"c","type":"INTEGER"}],"name":"u"}]},"step_diff":"@@ -1,10 +1,2 @@\n-Projection: u.b\n-  Filter: EXISTS (\u003csubquery\u003e)\n-    Subquery:\n-      Projection: q1.c\n-        SubqueryAlias: q1\n-          Projection: u_2.c\n-            Filter: u_2.b = outer_ref(u.b)\n-              SubqueryAlias: u_2\n-                TableScan: u\n-    TableScan: u\n+Schema error: No field named q1.b. Did you mean 'q1.c'?\n+Valid fields are q1.c.\n"}}

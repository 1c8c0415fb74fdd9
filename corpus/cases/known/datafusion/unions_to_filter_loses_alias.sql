-- known: unions_to_filter_loses_alias
-- planfuzz case, format 1
-- id: c34af39522
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- blame: datafusion.optimizer.enable_unions_to_filter, unions_to_filter
-- step: unions_to_filter
-- step is: proved
-- needs: the setting datafusion.optimizer.enable_unions_to_filter (off by default), a set operation that compares rows, an empty table, a filter
-- seed: 13
-- index: 2801
-- error: "Optimizer rule 'unions_to_filter' failed\ncaused by\nSchema error: No field named q1.a. Did you mean 't.a'?\nValid fields are t.a."

CREATE TABLE t (a INTEGER);
SET datafusion.optimizer.enable_unions_to_filter = true;

SELECT a FROM (SELECT a FROM t) AS q1 WHERE a IS NULL
UNION
SELECT a FROM (SELECT a FROM t) AS q1 WHERE a IS NULL;

-- planfuzz data: {"sql":"c051ae0fcd03ee28","sum":"52d09e8fc0f95a54","data":{"case":{"query":{"set_op":{"cols":[{"id":10,"name":"b","type":"INTEGER"}],"kind":"union","left":{"filter":{"cond":{"args":[{"id":3,"name":"a","op":"column","type":"INTEGER"}],"op":"is_null","type":"BOOLEAN"},"input":{"project":{"input":{"scan":{"cols":[{"id":3,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}},"items":[{"col":{"id":3,"name":"a","type":"INTEGER"},"expr":{"id":3,"name":"a","op":"column","type":"INTEGER"}}]}}}},"right":{"filter":{"cond":{"args":[{"id":5,"name":"a","op":"column","type":"INTEGER"}],"op":"is_null","type":"BOOLEAN"},"input":{"project":{"input":{"scan":{"cols":[{"id":5,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}},"items":[{"col":{"id":5,"name":"a","type":"INTEGER"},"expr":{"id":5,"name":"a","op":"column","type":"INTEGER"}}]}}}}}},"settings":{"datafusion.optimizer.enable_unions_to_filter":"true"},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"name":"t"}]},"step_diff":"@@ -1,12 +1,2 @@\n-Distinct:\n-  Union\n-    Projection: q1.a\n-      Filter: q1.a IS NULL\n-        SubqueryAlias: q1\n-          Projection: t.a\n-            TableScan: t\n-    Projection: q1.a\n-      Filter: q1.a IS NULL\n-        SubqueryAlias: q1\n-          Projection: t.a\n-            TableScan: t\n+Schema error: No field named q1.a. Did you mean 't.a'?\n+Valid fields are t.a.\n"}}

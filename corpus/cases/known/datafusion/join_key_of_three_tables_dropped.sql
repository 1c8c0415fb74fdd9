-- known: join_key_of_three_tables_dropped
-- planfuzz case, format 1
-- id: 008d873f0c
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is extra
-- blame: eliminate_cross_join, extract_equijoin_predicate
-- step: eliminate_cross_join
-- step is: proved
-- needs: a join, CASE or COALESCE
-- seed: 11
-- index: 4121
-- expected: no rows
-- actual: 1 row
--   (0, 0, 0)

CREATE TABLE t (c INTEGER) AS VALUES (0);

SELECT t.c, t_2.c, t_3.c
FROM t
CROSS JOIN t AS t_2
JOIN t AS t_3 ON t.c = t_3.c AND nullif(t_2.c, t.c) = t_3.c;

-- planfuzz data: {"sql":"69d49bc2f42deebc","sum":"7529deb34c24969a","data":{"case":{"query":{"join":{"kind":"inner","left":{"join":{"kind":"cross","left":{"scan":{"cols":[{"id":3,"name":"c","type":"INTEGER"}],"sources":["c"],"table":"t"}},"right":{"scan":{"cols":[{"id":6,"name":"c","type":"INTEGER"}],"sources":["c"],"table":"t"}}}},"on":{"args":[{"args":[{"id":3,"name":"c","op":"column","type":"INTEGER"},{"id":7,"name":"a","op":"column","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},{"args":[{"args":[{"id":6,"name":"c","op":"column","type":"INTEGER"},{"id":3,"name":"c","op":"column","type":"INTEGER"}],"op":"nullif","type":"INTEGER"},{"id":7,"name":"a","op":"column","type":"INTEGER"}],"op":"=","type":"BOOLEAN"}],"op":"and","type":"BOOLEAN"},"right":{"scan":{"cols":[{"id":7,"name":"c","type":"INTEGER"}],"sources":["c"],"table":"t"}}}},"tables":[{"columns":[{"name":"c","type":"INTEGER"}],"name":"t","rows":[[0]]}]},"actual":[[0,0,0]],"dialect":{"alias_computed":false},"step_diff":"@@ -1,8 +1,9 @@\n Projection: t.c, t_2.c AS c_2, t_3.c AS c_3\n-  Inner Join: t.c = t_3.c, nullif(t_2.c, t.c) = t_3.c\n+  Projection: t.c, t_2.c, t_3.c\n     Cross Join:\n-      TableScan: t\n+      Inner Join: t.c = t_3.c\n+        TableScan: t\n+        SubqueryAlias: t_3\n+          TableScan: t\n       SubqueryAlias: t_2\n         TableScan: t\n-    SubqueryAlias: t_3\n-      TableScan: t\n"}}

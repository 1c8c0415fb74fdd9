-- known: lateral_correlation_folded
-- planfuzz case, format 1
-- id: 3973859b6e
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: new-error
-- reason: only the optimized run cannot be planned
-- blame: simplify_expressions
-- step: physical planner
-- step is: proved
-- needs: a correlated subquery, a join, an empty table, a filter, LATERAL, a NOT NULL column
-- seed: 21
-- index: 2346
-- error: This feature is not implemented: Physical plan does not support undecorrelated Subquery

CREATE TABLE t (c INTEGER NOT NULL);

SELECT t.c, q1.c
FROM t
CROSS JOIN LATERAL (SELECT c FROM t AS t_2 WHERE t.c IS NULL) AS q1;

-- planfuzz data: {"sql":"10497fcf10162756","sum":"d9348bffff11781c","data":{"case":{"query":{"join":{"kind":"cross","lateral":true,"left":{"scan":{"cols":[{"id":3,"name":"c","type":"INTEGER"}],"sources":["c"],"table":"t"}},"right":{"filter":{"cond":{"args":[{"id":3,"name":"c","op":"column","type":"INTEGER"}],"op":"is_null","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":6,"name":"c","type":"INTEGER"}],"sources":["c"],"table":"t"}}}}}},"tables":[{"columns":[{"name":"c","not_null":true,"type":"INTEGER"}],"name":"t"}]},"dialect":{"alias_computed":false},"step_diff":"@@ -1,9 +1 @@\n-Projection: t.c, q1.c AS c_2\n-  Cross Join:\n-    TableScan: t\n-    SubqueryAlias: q1\n-      Subquery:\n-        Projection: t_2.c\n-          Filter: Boolean(false)\n-            SubqueryAlias: t_2\n-              TableScan: t\n+This feature is not implemented: Physical plan does not support undecorrelated Subquery\n"}}

-- known: update_reads_shared_expression
-- planfuzz case, format 1
-- id: 18371383e1
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: new-error
-- reason: only the optimized run cannot be planned
-- blame: common_sub_expression_eliminate, simplify_expressions
-- step: physical planner
-- step is: proved
-- needs: an UPDATE, CASE or COALESCE, a filter
-- seed: 1
-- index: 29
-- error: "UPDATE operation on table 'u'\ncaused by\nSchema error: No field named __common_expr_3.\nValid fields are c."
-- expected: 1 row
--   (0)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE u (c INTEGER) AS VALUES (0);

UPDATE u SET c = 0 WHERE coalesce(c, 0) = 0;
SELECT c FROM u;

-- planfuzz data: {"sql":"4e7a98354bb89ad2","sum":"39ac04f2f2148068","data":{"case":{"form":"update","query":{"project":{"input":{"scan":{"cols":[{"id":3,"name":"c","type":"INTEGER"}],"sources":["c"],"table":"u"}},"items":[{"col":{"id":4,"name":"q","type":"INTEGER"},"expr":{"args":[{"args":[{"args":[{"id":3,"name":"c","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":0}],"op":"coalesce","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":0}],"op":"=","type":"BOOLEAN"},{"op":"literal","type":"INTEGER","value":0},{"id":3,"name":"c","op":"column","type":"INTEGER"}],"op":"case","type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"c","type":"INTEGER"}],"name":"u","rows":[[0]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[0]],"dialect":[{"plain_literals":true},{"plain_nulls":true}],"step_diff":"@@ -1,6 +1,4 @@\n-Dml: op=[Update] table=[u]\n-  Projection: Int32(0) AS c\n-    Projection: u.c\n-      Filter: CASE WHEN __common_expr_1 IS NOT NULL THEN __common_expr_1 ELSE Int64(0) END = Int64(0)\n-        Projection: CAST(u.c AS Int64) AS __common_expr_1, u.c\n-          TableScan: u\n+UPDATE operation on table 'u'\n+caused by\n+Schema error: No field named __common_expr_1.\n+Valid fields are c.\n"}}

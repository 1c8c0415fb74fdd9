-- known: delete_loses_condition
-- planfuzz case, format 1
-- id: 34e0729da7
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is missing
-- blame: eliminate_filter
-- step: eliminate_filter
-- step is: proved
-- needs: a DELETE, a filter
-- seed: 1
-- index: 164
-- expected: 1 row
--   (0)
-- actual: no rows

CREATE TABLE u (b INTEGER) AS VALUES (0);

DELETE FROM u WHERE FALSE;
SELECT b FROM u;

-- planfuzz data: {"sql":"36ae8ab3856a79a1","sum":"fe2451d8a5e19895","data":{"case":{"form":"delete","query":{"filter":{"cond":{"args":[{"op":"literal","type":"BOOLEAN","value":false}],"op":"is_not_true","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":1,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"u"}}}},"tables":[{"columns":[{"name":"b","type":"INTEGER"}],"name":"u","rows":[[0]]}]},"expected":[[0]],"step_diff":"@@ -1,3 +1,2 @@\n Dml: op=[Delete] table=[u]\n-  Filter: Boolean(false)\n-    TableScan: u\n+  EmptyRelation: rows=0\n"}}

-- known: false_filter_below_aggregate
-- planfuzz case, format 1
-- id: 53781bbf25
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is extra
-- blame: push_down_filter
-- step: push_down_filter
-- step is: proved
-- needs: an aggregation, an empty table, a filter
-- seed: 31
-- index: 1908
-- expected: no rows
-- actual: 1 row
--   (0)

CREATE TABLE u (a INTEGER);

SELECT count(*) FROM u HAVING count(*) = 0 AND NULL;

-- planfuzz data: {"sql":"bf0a437fd2575a34","sum":"a57d6ea8365c8cc7","data":{"case":{"query":{"filter":{"cond":{"args":[{"args":[{"id":4,"name":"q","op":"column","type":"BIGINT"},{"op":"literal","type":"BIGINT","value":0}],"op":"=","type":"BOOLEAN"},{"op":"literal","type":"BOOLEAN"}],"op":"and","type":"BOOLEAN"},"input":{"aggregate":{"aggs":[{"col":{"id":4,"name":"q","type":"BIGINT"},"func":"count"}],"input":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"u"}}}}}},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"name":"u"}]},"actual":[[0]],"dialect":[{"plain_nulls":true},{"alias_computed":false}],"step_diff":"@@ -1,4 +1,5 @@\n Projection: count(Int64(1)) AS count(*) AS q\n-  Filter: count(Int64(1)) = Int64(0) AND CAST(NULL AS Boolean)\n+  Filter: count(Int64(1)) = Int64(0)\n     Aggregate: groupBy=[[]], aggr=[[count(Int64(1))]]\n-      TableScan: u\n+      Filter: CAST(NULL AS Boolean)\n+        TableScan: u\n"}}

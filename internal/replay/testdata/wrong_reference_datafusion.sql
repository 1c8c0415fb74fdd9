-- planfuzz case, format 1
-- id: 4fe04ba8a7
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 2 rows are missing and 1 row is extra
-- blame: optimize_projections
-- step: optimize_projections
-- step is: proved
-- needs: a UNIQUE column that holds NULL twice, ORDER BY in an aggregate, a call of array_agg, a key, an aggregation, a list, a NULL in a table
-- seed: 63
-- index: 1133
-- expected: 2 rows
--   (NULL, ['1'])
--   (NULL, ['0'])
-- actual: 1 row
--   (NULL, ['0', '1'])

CREATE TABLE t (a INTEGER, b INTEGER, UNIQUE (a)) AS VALUES (NULL, 1), (NULL, 0);

SELECT a, CAST(array_agg(b ORDER BY b) AS VARCHAR[])
FROM t
GROUP BY a;

-- planfuzz data: {"sql":"94903578775f171a","sum":"99fec509964b46f7","data":{"case":{"query":{"aggregate":{"aggs":[{"args":[{"id":2,"name":"b","op":"column","type":"INTEGER"}],"col":{"id":5,"name":"r","type":"VARCHAR[]"},"func":"array_agg(in order)","order":[{"expr":{"id":2,"name":"b","op":"column","type":"INTEGER"}}]}],"input":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"},{"id":2,"name":"b","type":"INTEGER"}],"sources":["a","b"],"table":"t"}},"keys":[{"col":{"id":4,"name":"a","type":"INTEGER"},"expr":{"id":1,"name":"a","op":"column","type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"INTEGER"}],"keys":[{"columns":["a"],"source":"unique"}],"name":"t","rows":[[null,1],[null,0]]}]},"expected":[[null,["1"]],[null,["0"]]],"actual":[[null,["0","1"]]],"dialect":[{"default_null_order":true},{"alias_computed":false}],"step_diff":"@@ -1,3 +1,3 @@\n Projection: t.a, CAST(array_agg(t.b) ORDER BY [t.b ASC NULLS LAST] AS List(Utf8View)) AS r\n-  Aggregate: groupBy=[[t.a, t.b]], aggr=[[array_agg(t.b) ORDER BY [t.b ASC NULLS LAST]]]\n-    TableScan: t\n+  Aggregate: groupBy=[[t.a]], aggr=[[array_agg(t.b) ORDER BY [t.b ASC NULLS LAST]]]\n+    TableScan: t projection=[a, b]\n"}}

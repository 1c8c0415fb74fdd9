-- known: partition_filter_null_passes
-- planfuzz case, format 1
-- id: 547f8140c4
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is extra
-- blame: push_down_filter
-- step: push_down_filter
-- step is: proved
-- needs: hive partitions, a Parquet table, CASE or COALESCE, a filter
-- seed: 23
-- index: 2697
-- expected: no rows
-- actual: 1 row
--   (4)

COPY (SELECT CAST(0 AS INTEGER) AS b) TO 't-files/a=4/0.parquet';
CREATE EXTERNAL TABLE t (a INTEGER, b INTEGER)
STORED AS PARQUET PARTITIONED BY (a) LOCATION 't-files/';

SELECT a FROM t WHERE a = nullif(a, 4);

-- planfuzz data: {"sql":"49868403525eb03f","sum":"61cbe945a7bc5d13","data":{"case":{"query":{"filter":{"cond":{"args":[{"id":9,"name":"a","op":"column","type":"INTEGER"},{"args":[{"id":9,"name":"a","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":4}],"op":"nullif","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":9,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}}}},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"INTEGER"}],"files":[{"columns":[{"name":"b","type":"INTEGER"}],"partition":[{"column":"a","value":4}],"rows":[[0]]}],"name":"t","rows":[[4,0]]}]},"actual":[[4]],"dialect":{"plain_literals":true},"step_diff":"@@ -1,3 +1,2 @@\n Projection: t.a\n-  Filter: t.a = nullif(t.a, CAST(Int64(4) AS Int32))\n-    TableScan: t\n+  TableScan: t, full_filters=[t.a = nullif(t.a, CAST(Int64(4) AS Int32))]\n"}}

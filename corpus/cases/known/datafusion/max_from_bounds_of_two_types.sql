-- planfuzz case, format 1
-- id: 06c7af1167
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is missing and 1 row is extra
-- suspects: OutputRequirements, aggregate_statistics, ProjectionPushdown
-- step: aggregate_statistics
-- step is: suspected
-- needs: a file whose column has another type than its table's, a call of max, an aggregate without GROUP BY, an aggregation, a Parquet table
-- seed: 291
-- index: 1475
-- expected: 1 row
--   (0.0)
-- actual: 1 row
--   (-1.0)

COPY (SELECT -1.0 AS c) TO 't-files/0.parquet';
COPY (SELECT CAST(0 AS INTEGER) AS c) TO 't-files/1.parquet';
CREATE EXTERNAL TABLE t (c DOUBLE)
STORED AS PARQUET LOCATION 't-files/';

SELECT max(c) FROM t;

-- planfuzz data: {"sql":"3a81b44212742612","sum":"0289340ebfba38ff","data":{"case":{"query":{"aggregate":{"aggs":[{"args":[{"id":3,"name":"c","op":"column","type":"DOUBLE"}],"col":{"id":5,"name":"r","type":"DOUBLE"},"func":"max"}],"input":{"scan":{"cols":[{"id":3,"name":"c","type":"DOUBLE"}],"sources":["c"],"table":"t"}}}},"tables":[{"columns":[{"name":"c","type":"DOUBLE"}],"files":[{"columns":[{"name":"c","type":"DOUBLE"}],"rows":[[{"double":"-1.0"}]]},{"columns":[{"name":"c","type":"INTEGER"}],"rows":[[0]]}],"name":"t","rows":[[{"double":"-1.0"}],[{"double":"0.0"}]]}]},"expected":[[{"double":"0.0"}]],"actual":[[{"double":"-1.0"}]],"dialect":{"alias_computed":false},"step_diff":"@@ -1,5 +1,4 @@\n OutputRequirementExec: order_by=[], dist_by=Unspecified\n   ProjectionExec: expr=[max(t.c)@0 as r]\n-    AggregateExec: mode=Final, gby=[], aggr=[max(t.c)]\n-      AggregateExec: mode=Partial, gby=[], aggr=[max(t.c)]\n-        DataSourceExec: file_groups={1 group: [[tmp/planfuzz-scratch-148656254/data/t-files/0.parquet, tmp/planfuzz-scratch-148656254/data/t-files/1.parquet]]}, projection=[c], file_type=parquet\n+    ProjectionExec: expr=[-1 as max(t.c)]\n+      PlaceholderRowExec\n"}}

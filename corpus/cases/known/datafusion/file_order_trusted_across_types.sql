-- known: file_order_trusted_across_types
-- planfuzz case, format 1
-- id: b9532c4b92
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is extra
-- suspects: replace_distinct_aggregate, OutputRequirements, CombinePartialFinalAggregate, ProjectionPushdown
-- step: replace_distinct_aggregate
-- step is: suspected
-- needs: a file whose column has another type than its table's, a declared sort order, a Parquet table, a set operation that compares rows, an empty table
-- seed: 35
-- index: 1602
-- expected: 2 rows
--   (0)
--   (1)
-- actual: 3 rows
--   (0)
--   (1)
--   (0)

SET datafusion.execution.target_partitions = 1;
COPY (SELECT 0 AS c) TO 't-files/0.parquet';
COPY (SELECT 1 AS c) TO 't-files/1.parquet';
COPY (SELECT CAST(0 AS INTEGER) AS c) TO 't-files/2.parquet';
CREATE EXTERNAL TABLE t (c BIGINT)
STORED AS PARQUET WITH ORDER (c NULLS LAST) LOCATION 't-files/';
CREATE TABLE t1 (c BIGINT);

SELECT c FROM t EXCEPT SELECT c FROM t1;

-- planfuzz data: {"sql":"8670f2ea6a50fa4c","sum":"c944ba04f2c50888","data":{"case":{"query":{"set_op":{"cols":[{"id":12,"name":"c","type":"BIGINT"}],"kind":"except","left":{"scan":{"cols":[{"id":3,"name":"c","type":"BIGINT"}],"sources":["c"],"table":"t"}},"right":{"scan":{"cols":[{"id":11,"name":"c","type":"BIGINT"}],"sources":["c"],"table":"t1"}}}},"tables":[{"columns":[{"name":"c","type":"BIGINT"}],"files":[{"columns":[{"name":"c","type":"BIGINT"}],"rows":[[0]]},{"columns":[{"name":"c","type":"BIGINT"}],"rows":[[1]]},{"columns":[{"name":"c","type":"INTEGER"}],"rows":[[0]]}],"name":"t","rows":[[0],[1],[0]],"sorted_by":"c"},{"columns":[{"name":"c","type":"BIGINT"}],"name":"t1"}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[0],[1]],"actual":[[0],[1],[0]],"step_diff":"@@ -1,5 +1,5 @@\n LeftAnti Join: t.c = t1.c\n-  Distinct:\n+  Aggregate: groupBy=[[t.c]], aggr=[[]]\n     Projection: t.c\n       TableScan: t\n   Projection: t1.c\n"}}

-- known: row_groups_reordered_under_limit
-- planfuzz case, format 1
-- id: 4b8b17de4e
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is missing and 1 row is extra
-- blame: datafusion.optimizer.enable_sort_pushdown
-- step: PushdownSort
-- step is: suspected
-- needs: a declared sort order, a LIMIT, a Parquet table, ORDER BY
-- seed: 62
-- index: 1602
-- expected: 1 row
--   (0.0, 0)
-- actual: 1 row
--   (-1.0, 1)

COPY (
  SELECT * FROM (
    VALUES
      (0.0, CAST(0 AS SMALLINT)),
      (0.0, CAST(0 AS SMALLINT)),
      (-1.0, CAST(1 AS SMALLINT))
  ) AS v(b, c)
) TO 't-files/0.parquet' OPTIONS ('format.max_row_group_size' '2');
CREATE EXTERNAL TABLE t (b DOUBLE, c SMALLINT)
STORED AS PARQUET WITH ORDER (c NULLS LAST) LOCATION 't-files/';

SELECT *
FROM (SELECT b, c FROM t ORDER BY c LIMIT 1) AS q1
ORDER BY b;

-- planfuzz data: {"sql":"87c8f20df671ebdc","sum":"ae883161958556b1","data":{"case":{"query":{"sort":{"input":{"limit":{"count":1,"input":{"scan":{"cols":[{"id":2,"name":"b","type":"DOUBLE"},{"id":3,"name":"c","type":"SMALLINT"}],"sources":["b","c"],"table":"t"}},"order":[{"expr":{"id":3,"name":"c","op":"column","type":"SMALLINT"}}]}},"order":[{"expr":{"id":2,"name":"b","op":"column","type":"DOUBLE"}}]}},"tables":[{"columns":[{"name":"b","type":"DOUBLE"},{"name":"c","type":"SMALLINT"}],"files":[{"columns":[{"name":"b","type":"DOUBLE"},{"name":"c","type":"SMALLINT"}],"row_group":2,"rows":[[{"double":"0.0"},0],[{"double":"0.0"},0],[{"double":"-1.0"},1]]}],"name":"t","rows":[[{"double":"0.0"},0],[{"double":"0.0"},0],[{"double":"-1.0"},1]],"sorted_by":"c"}]},"expected":[[{"double":"0.0"},0]],"actual":[[{"double":"-1.0"},1]],"ordered":true,"dialect":{"default_null_order":true},"step_diff":"@@ -1,2 +1,2 @@\n SortExec: expr=[b@0 ASC NULLS LAST], preserve_partitioning=[false]\n-  DataSourceExec: file_groups={1 group: [[tmp/planfuzz-scratch-1752654922/data/t-files/0.parquet]]}, projection=[b, c], limit=1, output_ordering=[c@1 ASC NULLS LAST], file_type=parquet\n+  DataSourceExec: file_groups={1 group: [[tmp/planfuzz-scratch-1752654922/data/t-files/0.parquet]]}, projection=[b, c], limit=1, file_type=parquet, sort_order_for_reorder=[b@0 ASC NULLS LAST]\n"}}

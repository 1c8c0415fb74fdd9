-- known: window_top_n_repeated_key
-- planfuzz case, format 1
-- id: fd9d057349
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is extra
-- blame: datafusion.optimizer.enable_window_topn, simplify_expressions
-- step: WindowTopN
-- step is: suspected
-- needs: one expression twice among the keys that group or sort, the setting datafusion.optimizer.enable_window_topn (off by default), a window function, a filter
-- seed: 11
-- index: 699
-- expected: 1 row
--   (0, 0, 0, 1)
-- actual: 2 rows
--   (0, 0, 0, 1)
--   (0, 1, 0, 2)

CREATE TABLE t (a INTEGER, b INTEGER, c INTEGER) AS VALUES (0, 0, 0), (0, 1, 0);
SET datafusion.optimizer.enable_window_topn = true;

SELECT *
FROM (
  SELECT *, row_number() OVER (PARTITION BY a, a ORDER BY b, c) AS q
  FROM t
) AS q1
WHERE q < 2;

-- planfuzz data: {"sql":"0fa0127ca0177765","sum":"81d769b4ce8d38ab","data":{"case":{"query":{"filter":{"cond":{"args":[{"id":4,"name":"q","op":"column","type":"BIGINT"},{"op":"literal","type":"BIGINT","value":2}],"op":"\u003c","type":"BOOLEAN"},"input":{"window":{"aggs":[{"col":{"id":4,"name":"q","type":"BIGINT"},"func":"row_number","order":[{"expr":{"id":2,"name":"b","op":"column","type":"INTEGER"}},{"expr":{"id":3,"name":"c","op":"column","type":"INTEGER"}}],"partition":[{"id":1,"name":"a","op":"column","type":"INTEGER"},{"id":1,"name":"a","op":"column","type":"INTEGER"}]}],"input":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"},{"id":2,"name":"b","type":"INTEGER"},{"id":3,"name":"c","type":"INTEGER"}],"sources":["a","b","c"],"table":"t"}}}}}},"settings":{"datafusion.optimizer.enable_window_topn":"true"},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"INTEGER"},{"name":"c","type":"INTEGER"}],"name":"t","rows":[[0,0,0],[0,1,0]]}]},"expected":[[0,0,0,1]],"actual":[[0,0,0,1],[0,1,0,2]],"dialect":{"default_null_order":true},"step_diff":"@@ -1,6 +1,6 @@\n OutputRequirementExec: order_by=[], dist_by=Unspecified\n   ProjectionExec: expr=[a@0 as a, b@1 as b, c@2 as c, q@3 as q]\n-    FilterExec: q@3 \u003c 2\n-      ProjectionExec: expr=[a@0 as a, b@1 as b, c@2 as c, row_number() PARTITION BY [t.a, t.a] ORDER BY [t.b ASC NULLS LAST, t.c ASC NULLS LAST] RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW@3 as q]\n-        BoundedWindowAggExec: wdw=[row_number() PARTITION BY [t.a, t.a] ORDER BY [t.b ASC NULLS LAST, t.c ASC NULLS LAST] RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW: Field { \"row_number() PARTITION BY [t.a, t.a] ORDER BY [t.b ASC NULLS LAST, t.c ASC NULLS LAST] RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW\": UInt64 }, frame: RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW], mode=[Sorted]\n+    ProjectionExec: expr=[a@0 as a, b@1 as b, c@2 as c, row_number() PARTITION BY [t.a, t.a] ORDER BY [t.b ASC NULLS LAST, t.c ASC NULLS LAST] RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW@3 as q]\n+      BoundedWindowAggExec: wdw=[row_number() PARTITION BY [t.a, t.a] ORDER BY [t.b ASC NULLS LAST, t.c ASC NULLS LAST] RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW: Field { \"row_number() PARTITION BY [t.a, t.a] ORDER BY [t.b ASC NULLS LAST, t.c ASC NULLS LAST] RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW\": UInt64 }, frame: RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW], mode=[Sorted]\n+        PartitionedTopKExec: fn=row_number, fetch=1, partition=[a@0, b@1], order=[c@2 ASC NULLS LAST]\n           DataSourceExec: partitions=1, partition_sizes=[1]\n"}}

-- known: window_top_n_of_no_rows
-- planfuzz case, format 1
-- id: f013c71296
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- blame: datafusion.optimizer.enable_window_topn, simplify_expressions
-- step: WindowTopN
-- step is: suspected
-- needs: the setting datafusion.optimizer.enable_window_topn (off by default), a window function, an empty table, a filter
-- seed: 41
-- index: 2029
-- error: "panic: PartitionedTopK requires k > 0\n\nthread '<unnamed>' (8228) panicked at datafusion-physical-plan-55.2.0/src/topk/mod.rs:1294:9:\nPartitionedTopK requires k > 0\nstack backtrace:\nnote: Some details are omitted, run with `RUST_BACKTRACE=full` for a verbose backtrace."

CREATE TABLE u (c INTEGER);
SET datafusion.optimizer.enable_window_topn = true;

SELECT *
FROM (
  SELECT c, row_number() OVER (PARTITION BY c ORDER BY 0) AS q
  FROM u
) AS q1
WHERE q < 1;

-- planfuzz data: {"sql":"2b6d7a8ec1d01565","sum":"202abf4b2cafc039","data":{"case":{"query":{"filter":{"cond":{"args":[{"id":15,"name":"q","op":"column","type":"BIGINT"},{"op":"literal","type":"BIGINT","value":1}],"op":"\u003c","type":"BOOLEAN"},"input":{"window":{"aggs":[{"col":{"id":15,"name":"q","type":"BIGINT"},"func":"row_number","order":[{"expr":{"op":"literal","type":"INTEGER","value":0}}],"partition":[{"id":3,"name":"c","op":"column","type":"INTEGER"}]}],"input":{"scan":{"cols":[{"id":3,"name":"c","type":"INTEGER"}],"sources":["c"],"table":"u"}}}}}},"settings":{"datafusion.optimizer.enable_window_topn":"true"},"tables":[{"columns":[{"name":"c","type":"INTEGER"}],"name":"u"}]},"dialect":[{"plain_literals":true},{"default_null_order":true}],"step_diff":"@@ -1,6 +1,6 @@\n OutputRequirementExec: order_by=[], dist_by=Unspecified\n   ProjectionExec: expr=[c@0 as c, q@1 as q]\n-    FilterExec: q@1 \u003c 1\n-      ProjectionExec: expr=[c@0 as c, row_number() PARTITION BY [u.c] ORDER BY [CAST(Int64(0) AS Int32) ASC NULLS LAST] RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW@1 as q]\n-        BoundedWindowAggExec: wdw=[row_number() PARTITION BY [u.c] ORDER BY [CAST(Int64(0) AS Int32) ASC NULLS LAST] RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW: Field { \"row_number() PARTITION BY [u.c] ORDER BY [CAST(Int64(0) AS Int32) ASC NULLS LAST] RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW\": UInt64 }, frame: RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW], mode=[Sorted]\n+    ProjectionExec: expr=[c@0 as c, row_number() PARTITION BY [u.c] ORDER BY [CAST(Int64(0) AS Int32) ASC NULLS LAST] RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW@1 as q]\n+      BoundedWindowAggExec: wdw=[row_number() PARTITION BY [u.c] ORDER BY [CAST(Int64(0) AS Int32) ASC NULLS LAST] RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW: Field { \"row_number() PARTITION BY [u.c] ORDER BY [CAST(Int64(0) AS Int32) ASC NULLS LAST] RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW\": UInt64 }, frame: RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW], mode=[Sorted]\n+        PartitionedTopKExec: fn=row_number, fetch=0, partition=[c@0], order=[0 ASC NULLS LAST]\n           DataSourceExec: partitions=1, partition_sizes=[0]\n"}}

-- known: window_order_after_self_equality
-- planfuzz case, format 1
-- id: a08bdbfa3d
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- step is: outside the optimizer
-- needs: a call of abs, a window function, a computed key that sorts or groups, an empty table, a filter
-- seed: 271
-- index: 4754
-- error: "SanityCheckPlan\ncaused by\nError during planning: Plan: [\"WindowAggExec: wdw=[count(Int64(1)) PARTITION BY [abs(t.b)] ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING: Ok(Field { name: \\\"count(Int64(1)) PARTITION BY [abs(t.b)] ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING\\\", data_type: Int64 }), frame: WindowFrame { units: Rows, start_bound: Preceding(UInt64(NULL)), end_bound: Following(UInt64(NULL)), is_causal: false }]\", \"  SortExec: expr=[abs(abs(b@0)) ASC NULLS LAST], preserve_partitioning=[false]\", \"    FilterExec: abs(b@0) = b@0\", \"      DataSourceExec: partitions=1, partition_sizes=[0]\"] does not satisfy order requirements: [abs(b@0) NA]. Child-0 order: [[abs(abs(b@0)) ASC NULLS LAST]]"

CREATE TABLE t (b INTEGER);

SELECT b, count(*) OVER (PARTITION BY abs(b))
FROM t
WHERE abs(b) = b;

-- planfuzz data: {"sql":"06916df04de9cdfe","sum":"96db2f72812d37d9","data":{"case":{"query":{"window":{"aggs":[{"col":{"id":5,"name":"r","type":"BIGINT"},"func":"count","partition":[{"args":[{"id":2,"name":"b","op":"column","type":"INTEGER"}],"op":"abs","type":"INTEGER"}]}],"input":{"filter":{"cond":{"args":[{"args":[{"id":2,"name":"b","op":"column","type":"INTEGER"}],"op":"abs","type":"INTEGER"},{"id":2,"name":"b","op":"column","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":2,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"t"}}}}}},"tables":[{"columns":[{"name":"b","type":"INTEGER"}],"name":"t"}]},"dialect":{"alias_computed":false}}}

-- planfuzz case, format 1
-- id: 5c0229e110
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- seed: 24
-- index: 50
-- error: "SanityCheckPlan\ncaused by\nError during planning: Plan: [\"BoundedWindowAggExec: wdw=[count(Int64(1)) ORDER BY [q1.r ASC NULLS LAST] RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW: Field { \\\"count(Int64(1)) ORDER BY [q1.r ASC NULLS LAST] RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW\\\": Int64 }, frame: RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW], mode=[Sorted]\", \"  ProjectionExec: expr=[count(Int64(1)) FILTER (WHERE CAST(Int64(0) AS Int32) IS NULL)@0 as p, count(Int64(1)) PARTITION BY [count(*) FILTER (WHERE CAST(Int64(0) AS Int32) IS NULL)] ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING@1 as r]\", \"    WindowAggExec: wdw=[count(Int64(1)) PARTITION BY [count(*) FILTER (WHERE CAST(Int64(0) AS Int32) IS NULL)] ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING: Ok(Field { name: \\\"count(Int64(1)) PARTITION BY [count(*) FILTER (WHERE CAST(Int64(0) AS Int32) IS NULL)] ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING\\\", data_type: Int64 }), frame: WindowFrame { units: Rows, start_bound: Preceding(UInt64(NULL)), end_bound: Following(UInt64(NULL)), is_causal: false }]\", \"      AggregateExec: mode=Single, gby=[], aggr=[count(1) FILTER (WHERE Boolean(false)) as count(Int64(1)) FILTER (WHERE CAST(Int64(0) AS Int32) IS NULL)]\", \"        DataSourceExec: partitions=1, partition_sizes=[0]\"] does not satisfy order requirements: [r@1 ASC NULLS LAST]. Child-0 order: [[p@0 ASC NULLS LAST, r@1 DESC], [p@0 ASC NULLS LAST, r@1 ASC NULLS LAST], [p@0 ASC NULLS LAST, r@1 ASC], [p@0 ASC NULLS LAST, r@1 DESC NULLS LAST]]"
-- expected: 1 row
--   (0, 1, 1)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE u (a INTEGER);

SELECT *, count(*) OVER (ORDER BY r NULLS LAST) AS w
FROM (
  SELECT
    count(*) FILTER (WHERE CAST(0 AS INTEGER) IS NULL) AS p,
    count(*) OVER (PARTITION BY count(*) FILTER (WHERE CAST(0 AS INTEGER) IS NULL)) AS r
  FROM u
) AS q1;

-- planfuzz data: {"sql":"f6d4dd52003c584b","sum":"eb158c5a023bddad","data":{"case":{"query":{"window":{"aggs":[{"col":{"id":7,"name":"w","type":"BIGINT"},"func":"count","order":[{"expr":{"id":5,"name":"r","op":"column","type":"BIGINT"}}]}],"input":{"window":{"aggs":[{"col":{"id":5,"name":"r","type":"BIGINT"},"func":"count","partition":[{"id":3,"name":"p","op":"column","type":"BIGINT"}]}],"input":{"aggregate":{"aggs":[{"col":{"id":3,"name":"p","type":"BIGINT"},"filter":{"args":[{"op":"literal","type":"INTEGER","value":0}],"op":"is_null","type":"BOOLEAN"},"func":"count"}],"input":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"u"}}}}}}}},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"name":"u"}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[0,1,1]]}}

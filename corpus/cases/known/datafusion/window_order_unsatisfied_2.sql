-- planfuzz case, format 1
-- id: 24ee04e8f3
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- seed: 1
-- index: 65
-- error: "SanityCheckPlan\ncaused by\nError during planning: Plan: [\"BoundedWindowAggExec: wdw=[count(Int64(1)) ORDER BY [abs(coalesce(t.b, CAST(Int64(0) AS Int32))) ASC NULLS LAST] RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW: Field { \\\"count(Int64(1)) ORDER BY [abs(coalesce(t.b, CAST(Int64(0) AS Int32))) ASC NULLS LAST] RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW\\\": Int64 }, frame: RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW], mode=[Sorted]\", \"  SortExec: expr=[abs(CASE WHEN b@0 IS NOT NULL THEN b@0 ELSE 0 END) ASC NULLS LAST], preserve_partitioning=[false]\", \"    DataSourceExec: partitions=1, partition_sizes=[0]\"] does not satisfy order requirements: [abs(CASE WHEN b@0 IS NOT NULL THEN b@0 ELSE 0 END) ASC NULLS LAST]. Child-0 order: [[abs(CASE WHEN b@0 IS NOT NULL THEN b@0 ELSE 0 END) ASC NULLS LAST]]"

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t (b INTEGER);

SELECT b, count(*) OVER (ORDER BY abs(coalesce(b, CAST(0 AS INTEGER))) NULLS LAST) AS r
FROM t;

-- planfuzz data: {"sql":"901535494a39e411","sum":"221be375aae5f79b","data":{"case":{"query":{"window":{"aggs":[{"col":{"id":5,"name":"r","type":"BIGINT"},"func":"count","order":[{"expr":{"args":[{"args":[{"id":2,"name":"b","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":0}],"op":"coalesce","type":"INTEGER"}],"op":"abs","type":"INTEGER"}}]}],"input":{"scan":{"cols":[{"id":2,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"t"}}}},"tables":[{"columns":[{"name":"b","type":"INTEGER"}],"name":"t"}]},"presets":{"datafusion.execution.target_partitions":"1"}}}

-- planfuzz case, format 1
-- id: a3051769bf
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- blame: push_down_filter
-- seed: 25
-- index: 5387
-- error: "SanityCheckPlan\ncaused by\nError during planning: Plan: [\"AggregateExec: mode=Single, gby=[(- a@0) as (- q1.a)], aggr=[], ordering_mode=Sorted\", \"  FilterExec: a@0 * 0 = a@0 AND a@0 = 0\", \"    DataSourceExec: partitions=1, partition_sizes=[0]\"] does not satisfy order requirements: [(- a@0) ASC]. Child-0 order: []"

SET datafusion.execution.target_partitions = 1;
CREATE TABLE u (a INTEGER);

SELECT -a AS k
FROM (SELECT a FROM u WHERE a * CAST(0 AS INTEGER) = a) AS q1
WHERE a = 0
GROUP BY -a;

-- planfuzz data: {"sql":"418068ae6d85a0ad","sum":"34b8ac4525c57489","data":{"case":{"query":{"aggregate":{"input":{"filter":{"cond":{"args":[{"id":54,"name":"a","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":0}],"op":"=","type":"BOOLEAN"},"input":{"filter":{"cond":{"args":[{"args":[{"id":54,"name":"a","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":0}],"op":"*","type":"INTEGER"},{"id":54,"name":"a","op":"column","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":54,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"u"}}}}}},"keys":[{"col":{"id":33,"name":"k","type":"INTEGER"},"expr":{"args":[{"id":54,"name":"a","op":"column","type":"INTEGER"}],"op":"neg","type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"name":"u"}]},"presets":{"datafusion.execution.target_partitions":"1"}}}

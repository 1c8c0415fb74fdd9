-- planfuzz case, format 1
-- id: 4743db77e7
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- blame: push_down_filter
-- seed: 25
-- index: 3259
-- error: "Internal error: Assertion failed: window_expr[0].partition_by().len() == ordered_partition_by_indices.len() (left: 1, right: 0): All partition by columns should have an ordering.\nThis issue was likely caused by a bug in DataFusion's code. Please help us to resolve this by filing a bug report in our issue tracker: https://github.com/apache/datafusion/issues"

SET datafusion.execution.target_partitions = 1;
CREATE TABLE v (c DOUBLE);

SELECT *
FROM (SELECT c, count(*) OVER (PARTITION BY c) AS q FROM v) AS q1
WHERE floor(c) = c;

-- planfuzz data: {"sql":"68c98a91fe1f7b4e","sum":"53ea570f60e73e95","data":{"case":{"query":{"filter":{"cond":{"args":[{"args":[{"id":3,"name":"c","op":"column","type":"DOUBLE"}],"op":"floor","type":"DOUBLE"},{"id":3,"name":"c","op":"column","type":"DOUBLE"}],"op":"=","type":"BOOLEAN"},"input":{"window":{"aggs":[{"col":{"id":4,"name":"q","type":"BIGINT"},"func":"count","partition":[{"id":3,"name":"c","op":"column","type":"DOUBLE"}]}],"input":{"scan":{"cols":[{"id":3,"name":"c","type":"DOUBLE"}],"sources":["c"],"table":"v"}}}}}},"tables":[{"columns":[{"name":"c","type":"DOUBLE"}],"name":"v"}]},"presets":{"datafusion.execution.target_partitions":"1"}}}

-- planfuzz case, format 1
-- id: a25a113984
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- seed: 25
-- index: 2738
-- error: "SanityCheckPlan\ncaused by\nError during planning: Plan: [\"BoundedWindowAggExec: wdw=[count(Int64(1)) ORDER BY [(- get_field(u.c, Utf8(\\\"y\\\"))) ASC NULLS LAST] RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW: Field { \\\"count(Int64(1)) ORDER BY [(- get_field(u.c, Utf8(\\\\\\\"y\\\\\\\"))) ASC NULLS LAST] RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW\\\": Int64 }, frame: RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW], mode=[Sorted]\", \"  SortExec: expr=[(- get_field(c@0, y)) ASC NULLS LAST], preserve_partitioning=[false]\", \"    DataSourceExec: partitions=1, partition_sizes=[0]\"] does not satisfy order requirements: [(- get_field(c@0, y)) ASC NULLS LAST]. Child-0 order: [[(- get_field(c@0, y)) ASC NULLS LAST]]"

SET datafusion.execution.target_partitions = 1;
CREATE TABLE u (c STRUCT<x BIGINT, y DOUBLE, z STRUCT<x BIGINT, y VARCHAR> >);

SELECT c, count(*) OVER (ORDER BY -c['y'] NULLS LAST) AS q
FROM u;

-- planfuzz data: {"sql":"40ab9367cdc1856b","sum":"7c6c3006008b1ebb","data":{"case":{"query":{"window":{"aggs":[{"col":{"id":4,"name":"q","type":"BIGINT"},"func":"count","order":[{"expr":{"args":[{"args":[{"id":3,"name":"c","op":"column","type":"STRUCT(\"x\" BIGINT, \"y\" DOUBLE, \"z\" STRUCT(\"x\" BIGINT, \"y\" VARCHAR))"}],"name":"y","op":"field","type":"DOUBLE"}],"op":"neg","type":"DOUBLE"}}]}],"input":{"scan":{"cols":[{"id":3,"name":"c","type":"STRUCT(\"x\" BIGINT, \"y\" DOUBLE, \"z\" STRUCT(\"x\" BIGINT, \"y\" VARCHAR))"}],"sources":["c"],"table":"u"}}}},"tables":[{"columns":[{"name":"c","type":"STRUCT(\"x\" BIGINT, \"y\" DOUBLE, \"z\" STRUCT(\"x\" BIGINT, \"y\" VARCHAR))"}],"name":"u"}]},"presets":{"datafusion.execution.target_partitions":"1"}}}

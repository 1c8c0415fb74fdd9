-- planfuzz case, format 1
-- id: d64763fb4f
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- seed: 25
-- index: 2805
-- error: "SanityCheckPlan\ncaused by\nError during planning: Plan: [\"WindowAggExec: wdw=[count(Int64(1)) PARTITION BY [CASE WHEN t.c IS NOT NULL THEN named_struct(Utf8(\\\"x\\\"),t.c[x],Utf8(\\\"y\\\"),t.c[y]) END[x] < Utf8(\\\"a\\\")] ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING: Ok(Field { name: \\\"count(Int64(1)) PARTITION BY [CASE WHEN t.c IS NOT NULL THEN named_struct(Utf8(\\\\\\\"x\\\\\\\"),t.c[x],Utf8(\\\\\\\"y\\\\\\\"),t.c[y]) END[x] < Utf8(\\\\\\\"a\\\\\\\")] ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING\\\", data_type: Int64 }), frame: WindowFrame { units: Rows, start_bound: Preceding(UInt64(NULL)), end_bound: Following(UInt64(NULL)), is_causal: false }]\", \"  SortExec: expr=[get_field(CASE WHEN c@0 IS NOT NULL THEN named_struct(x, CAST(get_field(c@0, x) AS Utf8View), y, CAST(get_field(c@0, y) AS Utf8View)) END, x) < a ASC NULLS LAST], preserve_partitioning=[false]\", \"    DataSourceExec: partitions=1, partition_sizes=[0]\"] does not satisfy order requirements: [get_field(CASE WHEN c@0 IS NOT NULL THEN named_struct(x, CAST(get_field(c@0, x) AS Utf8View), y, CAST(get_field(c@0, y) AS Utf8View)) END, x) < a NA]. Child-0 order: [[get_field(CASE WHEN c@0 IS NOT NULL THEN named_struct(x, CAST(get_field(c@0, x) AS Utf8View), y, CAST(get_field(c@0, y) AS Utf8View)) END, x) < a ASC NULLS LAST]]"

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t (c STRUCT<x BIGINT, y BIGINT, z STRUCT<x BIGINT, y BIGINT> >);

SELECT
  c,
  count(*) OVER (PARTITION BY (CASE
    WHEN c IS NOT NULL THEN named_struct('x', CAST(c['x'] AS VARCHAR), 'y', CAST(c['y'] AS VARCHAR))
  END)['x'] < 'a') AS q
FROM t;

-- planfuzz data: {"sql":"5a40ab9224aaff11","sum":"6a332beef83a4dfe","data":{"case":{"query":{"window":{"aggs":[{"col":{"id":4,"name":"q","type":"BIGINT"},"func":"count","partition":[{"args":[{"args":[{"args":[{"id":3,"name":"c","op":"column","type":"STRUCT(\"x\" BIGINT, \"y\" BIGINT, \"z\" STRUCT(\"x\" BIGINT, \"y\" BIGINT))"}],"op":"cast","type":"STRUCT(\"x\" VARCHAR, \"y\" VARCHAR)"}],"name":"x","op":"field","type":"VARCHAR"},{"op":"literal","type":"VARCHAR","value":"a"}],"op":"\u003c","type":"BOOLEAN"}]}],"input":{"scan":{"cols":[{"id":3,"name":"c","type":"STRUCT(\"x\" BIGINT, \"y\" BIGINT, \"z\" STRUCT(\"x\" BIGINT, \"y\" BIGINT))"}],"sources":["c"],"table":"t"}}}},"tables":[{"columns":[{"name":"c","type":"STRUCT(\"x\" BIGINT, \"y\" BIGINT, \"z\" STRUCT(\"x\" BIGINT, \"y\" BIGINT))"}],"name":"t"}]},"presets":{"datafusion.execution.target_partitions":"1"}}}

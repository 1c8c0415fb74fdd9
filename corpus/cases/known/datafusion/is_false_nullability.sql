-- planfuzz case, format 1
-- id: eaf500adaa
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- seed: 24
-- index: 392
-- error: "Internal error: Physical input schema should be the same as the one converted from logical input schema. Differences: \n\t- field nullability at index 0 [z]: (physical) true vs (logical) false.\nThis issue was likely caused by a bug in DataFusion's code. Please help us to resolve this by filing a bug report in our issue tracker: https://github.com/apache/datafusion/issues"
-- expected: 1 row
--   (0)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t (b BOOLEAN);

SELECT count(z) AS k FROM (SELECT b IS FALSE AS z FROM t) AS q1;

-- planfuzz data: {"sql":"a0a3b731c9b105d1","sum":"a2dade62e9266567","data":{"case":{"query":{"aggregate":{"aggs":[{"args":[{"id":35,"name":"z","op":"column","type":"BOOLEAN"}],"col":{"id":33,"name":"k","type":"BIGINT"},"func":"count"}],"input":{"project":{"input":{"scan":{"cols":[{"id":40,"name":"b","type":"BOOLEAN"}],"sources":["b"],"table":"t"}},"items":[{"col":{"id":35,"name":"z","type":"BOOLEAN"},"expr":{"args":[{"id":40,"name":"b","op":"column","type":"BOOLEAN"}],"op":"is_false","type":"BOOLEAN"}}]}}}},"tables":[{"columns":[{"name":"b","type":"BOOLEAN"}],"name":"t"}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[0]]}}

-- planfuzz case, format 1
-- id: d78f5f7f40
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- seed: 45
-- index: 4408
-- error: "PhysicalOptimizer rule 'ProjectionPushdown' failed. Schema mismatch.\ncaused by\nInternal error: Schema field unallowed change: old field: Field { name: \"w\", data_type: Int32 }, new field: Field { name: \"w\", data_type: Int32, nullable: true }.\nThis issue was likely caused by a bug in DataFusion's code. Please help us to resolve this by filing a bug report in our issue tracker: https://github.com/apache/datafusion/issues"
-- expected: 1 row
--   (0)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE u (b INTEGER) AS VALUES (0);

SELECT CASE WHEN random() < 0.5 THEN b ELSE CAST(0 AS INTEGER) END AS w
FROM (SELECT b, unnest([CAST(0 AS INTEGER)]) AS y FROM u) AS q1;

-- planfuzz data: {"sql":"8ed2cb52372f82ec","sum":"271088b34b75fb95","data":{"case":{"query":{"project":{"input":{"unnest":{"col":{"id":9,"name":"y","type":"INTEGER"},"input":{"scan":{"cols":[{"id":5,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"u"}},"list":{"args":[{"op":"literal","type":"INTEGER","value":0}],"op":"list","type":"INTEGER[]"}}},"items":[{"col":{"id":18,"name":"w","type":"INTEGER"},"expr":{"args":[{"args":[{"op":"random","type":"DOUBLE"},{"op":"literal","type":"DOUBLE","value":{"double":"0.5"}}],"op":"\u003c","type":"BOOLEAN"},{"id":5,"name":"b","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":0}],"op":"case","type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"b","type":"INTEGER"}],"name":"u","rows":[[0]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[0]]}}

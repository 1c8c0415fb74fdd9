-- planfuzz case, format 1
-- id: 14cbd0b8c1
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- seed: 24
-- index: 1620
-- error: "Internal error: Physical input schema should be the same as the one converted from logical input schema. Differences: \n\t- field nullability at index 0 [r]: (physical) true vs (logical) false.\nThis issue was likely caused by a bug in DataFusion's code. Please help us to resolve this by filing a bug report in our issue tracker: https://github.com/apache/datafusion/issues"

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t (b INTEGER);

SELECT (b = 0) IS FALSE AS r FROM t
UNION
SELECT TRUE AS w FROM t;

-- planfuzz data: {"sql":"cce4c7f0c82f60cb","sum":"06e1d9f7151b557e","data":{"case":{"query":{"set_op":{"cols":[{"id":20,"name":"r","type":"BOOLEAN"}],"kind":"union","left":{"project":{"input":{"scan":{"cols":[{"id":5,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"t"}},"items":[{"col":{"id":16,"name":"r","type":"BOOLEAN"},"expr":{"args":[{"args":[{"id":5,"name":"b","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":0}],"op":"=","type":"BOOLEAN"}],"op":"is_false","type":"BOOLEAN"}}]}},"right":{"project":{"input":{"scan":{"cols":[{"id":14,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"t"}},"items":[{"col":{"id":18,"name":"w","type":"BOOLEAN"},"expr":{"op":"literal","type":"BOOLEAN","value":true}}]}}}},"tables":[{"columns":[{"name":"b","type":"INTEGER"}],"name":"t"}]},"presets":{"datafusion.execution.target_partitions":"1"}}}

-- planfuzz case, format 1
-- id: ac88742db9
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- seed: 24
-- index: 2992
-- error: "Internal error: Physical input schema should be the same as the one converted from logical input schema. Differences: \n\t- field nullability at index 0 [a]: (physical) true vs (logical) false.\nThis issue was likely caused by a bug in DataFusion's code. Please help us to resolve this by filing a bug report in our issue tracker: https://github.com/apache/datafusion/issues"

SET datafusion.execution.target_partitions = 1;
CREATE TABLE u (a INTEGER NOT NULL);

SELECT DISTINCT ON (a) a FROM u UNION SELECT a FROM u;

-- planfuzz data: {"sql":"1ae1f4fb60b7f5f2","sum":"99cdd41e117a17f0","data":{"case":{"query":{"set_op":{"cols":[{"id":16,"name":"a","type":"INTEGER"}],"kind":"union","left":{"distinct_on":{"input":{"scan":{"cols":[{"id":17,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"u"}},"on":[{"id":17,"name":"a","op":"column","type":"INTEGER"}]}},"right":{"scan":{"cols":[{"id":8,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"u"}}}},"tables":[{"columns":[{"name":"a","not_null":true,"type":"INTEGER"}],"name":"u"}]},"presets":{"datafusion.execution.target_partitions":"1"}}}

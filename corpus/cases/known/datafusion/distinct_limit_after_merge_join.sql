-- planfuzz case, format 1
-- id: 1e3894b9b4
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- blame: datafusion.execution.target_partitions, datafusion.optimizer.enable_distinct_aggregation_soft_limit, datafusion.optimizer.prefer_hash_join, datafusion.optimizer.repartition_joins, extract_equijoin_predicate
-- seed: 31
-- index: 1339
-- error: "Internal error: Ordering direction required for DISTINCT with limit.\nThis issue was likely caused by a bug in DataFusion's code. Please help us to resolve this by filing a bug report in our issue tracker: https://github.com/apache/datafusion/issues"

CREATE TABLE u (a INTEGER);
SET datafusion.execution.target_partitions = 4;
SET datafusion.optimizer.prefer_hash_join = false;

SELECT DISTINCT a
FROM u
WHERE EXISTS (SELECT u_2.a FROM u AS u_2 WHERE u_2.a = u.a)
LIMIT 1;

-- planfuzz data: {"sql":"f0ebaaa93c26d29a","sum":"4dbf63dfc021ff75","data":{"case":{"query":{"limit":{"count":1,"input":{"distinct":{"input":{"filter":{"cond":{"op":"exists","query":{"filter":{"cond":{"args":[{"id":4,"name":"a","op":"column","type":"INTEGER"},{"id":1,"name":"a","op":"column","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":4,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"u"}}}},"type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"u"}}}}}}}},"settings":{"datafusion.execution.target_partitions":"4","datafusion.optimizer.prefer_hash_join":"false"},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"name":"u"}]},"presets":{"datafusion.execution.target_partitions":"1"}}}

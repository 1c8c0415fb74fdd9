-- planfuzz case, format 1
-- id: a49719efca
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is missing and 1 row is extra
-- suspects: OutputRequirements, EnsureRequirements, ProjectionPushdown
-- seed: 25
-- index: 571
-- expected: 1 row
--   (0, 0, 1)
-- actual: 1 row
--   (1, NULL, 1)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t (c INTEGER, d INTEGER) AS VALUES (0, 0), (1, NULL);

SELECT *, count(*) OVER (PARTITION BY c) AS w
FROM (SELECT * FROM t ORDER BY d NULLS FIRST OFFSET 1) AS q1;

-- planfuzz data: {"sql":"5eb9fa5abdcf1fa0","sum":"4d37f6f13f54ab05","data":{"case":{"query":{"window":{"aggs":[{"col":{"id":7,"name":"w","type":"BIGINT"},"func":"count","partition":[{"id":1,"name":"c","op":"column","type":"INTEGER"}]}],"input":{"limit":{"count":-1,"input":{"scan":{"cols":[{"id":1,"name":"c","type":"INTEGER"},{"id":4,"name":"d","type":"INTEGER"}],"sources":["c","d"],"table":"t"}},"offset":1,"order":[{"expr":{"id":4,"name":"d","op":"column","type":"INTEGER"},"nulls_first":true}]}}}},"tables":[{"columns":[{"name":"c","type":"INTEGER"},{"name":"d","type":"INTEGER"}],"name":"t","rows":[[0,0],[1,null]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[0,0,1]],"actual":[[1,null,1]]}}

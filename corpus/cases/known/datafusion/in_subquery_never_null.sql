-- planfuzz case, format 1
-- id: eabc1c8c2e
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is missing
-- suspects: decorrelate_predicate_subquery, OutputRequirements, ProjectionPushdown
-- seed: 25
-- index: 432
-- expected: 1 row
--   (0)
-- actual: no rows

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t1 (s INTEGER) AS VALUES (0);

SELECT s
FROM t1
WHERE (CAST(NULL AS INTEGER) IN (SELECT s FROM t1 AS t1_2)) IS NULL;

-- planfuzz data: {"sql":"8fb134f588bcb8ac","sum":"81d43261c626ecfc","data":{"case":{"query":{"filter":{"cond":{"args":[{"args":[{"op":"literal","type":"INTEGER"}],"name":"=","op":"any","query":{"scan":{"cols":[{"id":42,"name":"s","type":"INTEGER"}],"sources":["s"],"table":"t1"}},"type":"BOOLEAN"}],"op":"is_null","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":2,"name":"s","type":"INTEGER"}],"sources":["s"],"table":"t1"}}}},"tables":[{"columns":[{"name":"s","type":"INTEGER"}],"name":"t1","rows":[[0]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[0]]}}

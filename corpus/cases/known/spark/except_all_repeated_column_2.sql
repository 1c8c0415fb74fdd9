-- planfuzz case, format 1
-- id: 2353019b7d
-- target: spark
-- version: 4.3.0
-- dialect: spark
-- verdict: crash
-- reason: the engine crashed
-- seed: 27
-- index: 14
-- error: [PLAN_VALIDATION_FAILED_RULE_IN_BATCH] Rule org.apache.spark.sql.catalyst.optimizer.RewriteIntersectAll in batch Replace Operators generated an invalid plan: The plan was previously resolved and now became unresolved. SQLSTATE: XXKD0

SET spark.sql.session.timeZone = UTC;
SET spark.sql.shuffle.partitions = 1;
SET spark.sql.optimizer.excludedRules = org.apache.spark.sql.catalyst.optimizer.ConvertToLocalRelation;
CREATE TEMPORARY VIEW t1 AS
SELECT CAST(NULL AS INTEGER) AS a, CAST(NULL AS INTEGER) AS a1 WHERE FALSE;

SELECT * FROM t1 INTERSECT ALL SELECT a, a FROM t1;

-- planfuzz data: {"sql":"eb1b5a7fa663c279","sum":"ba3614d353eae0cc","data":{"case":{"query":{"set_op":{"all":true,"cols":[{"id":8,"name":"a","type":"INTEGER"},{"id":9,"name":"a","type":"INTEGER"}],"kind":"intersect","left":{"scan":{"cols":[{"id":3,"name":"a","type":"INTEGER"},{"id":5,"name":"a1","type":"INTEGER"}],"sources":["a","a1"],"table":"t1"}},"right":{"project":{"input":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t1"}},"items":[{"col":{"id":6,"name":"a","type":"INTEGER"},"expr":{"id":1,"name":"a","op":"column","type":"INTEGER"}},{"col":{"id":7,"name":"a","type":"INTEGER"},"expr":{"id":1,"name":"a","op":"column","type":"INTEGER"}}]}}}},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"a1","type":"INTEGER"}],"name":"t1"}]},"presets":{"spark.sql.session.timeZone":"UTC","spark.sql.shuffle.partitions":"1"}}}

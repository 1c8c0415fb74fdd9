-- planfuzz case, format 1
-- id: 8791052ce0
-- target: spark
-- version: 4.3.0
-- dialect: spark
-- verdict: crash
-- reason: the engine crashed
-- seed: 21
-- index: 317
-- error: [PLAN_VALIDATION_FAILED_RULE_IN_BATCH] Rule org.apache.spark.sql.catalyst.optimizer.RewriteExceptAll in batch Replace Operators generated an invalid plan: The plan was previously resolved and now became unresolved. SQLSTATE: XXKD0

SET spark.sql.session.timeZone = UTC;
SET spark.sql.shuffle.partitions = 1;
SET spark.sql.optimizer.excludedRules = org.apache.spark.sql.catalyst.optimizer.ConvertToLocalRelation;
CREATE TEMPORARY VIEW t AS
SELECT CAST(NULL AS INTEGER) AS n, CAST(NULL AS INTEGER) AS p WHERE FALSE;

SELECT * FROM t EXCEPT ALL SELECT n, n FROM t;

-- planfuzz data: {"sql":"4058f06c5f0c658e","sum":"f09c3008126ef9fe","data":{"case":{"query":{"set_op":{"all":true,"cols":[{"id":37,"name":"n","type":"INTEGER"},{"id":42,"name":"p","type":"INTEGER"}],"kind":"except","left":{"scan":{"cols":[{"id":44,"name":"n","type":"INTEGER"},{"id":45,"name":"p","type":"INTEGER"}],"sources":["n","p"],"table":"t"}},"right":{"project":{"input":{"scan":{"cols":[{"id":59,"name":"n","type":"INTEGER"}],"sources":["n"],"table":"t"}},"items":[{"col":{"id":49,"name":"c","type":"INTEGER"},"expr":{"id":59,"name":"n","op":"column","type":"INTEGER"}},{"col":{"id":50,"name":"c","type":"INTEGER"},"expr":{"id":59,"name":"n","op":"column","type":"INTEGER"}}]}}}},"tables":[{"columns":[{"name":"n","type":"INTEGER"},{"name":"p","type":"INTEGER"}],"name":"t"}]},"presets":{"spark.sql.session.timeZone":"UTC","spark.sql.shuffle.partitions":"1"}}}

-- planfuzz case, format 1
-- id: 57905881c1
-- target: spark
-- version: 4.3.0
-- dialect: spark
-- verdict: reference-disagreement
-- reason: 1 row is missing and 1 row is extra, and the unoptimized run does not side with the evaluator
-- suspects: FinishAnalysis, PullupCorrelatedPredicates, RewritePredicateSubquery
-- seed: 21
-- index: 139
-- expected: 1 row
--   (NULL)
-- actual: 1 row
--   (false)

SET spark.sql.session.timeZone = UTC;
SET spark.sql.shuffle.partitions = 1;
SET spark.sql.optimizer.excludedRules = org.apache.spark.sql.catalyst.optimizer.ConvertToLocalRelation;
CREATE TEMPORARY VIEW t AS SELECT 0 AS d;

SELECT (0, 0) IN (SELECT 0, CAST(NULL AS INTEGER) FROM t AS t_2 WHERE t.d = 0)
FROM t;

-- planfuzz data: {"sql":"06081c7d20dca1cf","sum":"80515de779b02ab9","data":{"case":{"query":{"project":{"input":{"scan":{"cols":[{"id":4,"name":"d","type":"INTEGER"}],"sources":["d"],"table":"t"}},"items":[{"col":{"id":11,"name":"k","type":"BOOLEAN"},"expr":{"args":[{"op":"literal","type":"INTEGER","value":0},{"op":"literal","type":"INTEGER","value":0}],"name":"=","op":"any","query":{"project":{"input":{"filter":{"cond":{"args":[{"id":4,"name":"d","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":0}],"op":"=","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":8,"name":"d","type":"INTEGER"}],"sources":["d"],"table":"t"}}}},"items":[{"col":{"id":9,"name":"d","type":"INTEGER"},"expr":{"op":"literal","type":"INTEGER","value":0}},{"col":{"id":10,"name":"a","type":"INTEGER"},"expr":{"op":"literal","type":"INTEGER"}}]}},"type":"BOOLEAN"}}]}},"tables":[{"columns":[{"name":"d","type":"INTEGER"}],"name":"t","rows":[[0]]}]},"presets":{"spark.sql.session.timeZone":"UTC","spark.sql.shuffle.partitions":"1"},"expected":[[null]],"actual":[[false]]}}

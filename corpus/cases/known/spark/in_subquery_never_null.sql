-- planfuzz case, format 1
-- id: eabc1c8c2e
-- target: spark
-- version: 4.3.0
-- dialect: spark
-- verdict: wrong-result
-- reason: 1 row is missing and 1 row is extra
-- suspects: FinishAnalysis, RewritePredicateSubquery
-- seed: 21
-- index: 131
-- expected: 1 row
--   (NULL)
-- actual: 1 row
--   (false)

SET spark.sql.session.timeZone = UTC;
SET spark.sql.shuffle.partitions = 1;
SET spark.sql.optimizer.excludedRules = org.apache.spark.sql.catalyst.optimizer.ConvertToLocalRelation;
CREATE TEMPORARY VIEW t1 AS SELECT CAST(NULL AS INTEGER) AS a;

SELECT 0 IN (SELECT a FROM t1 AS t1_2) FROM t1;

-- planfuzz data: {"sql":"f6441672a3c033be","sum":"b38760fdddf2dd45","data":{"case":{"query":{"project":{"input":{"scan":{"cols":[{"id":4,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t1"}},"items":[{"col":{"id":14,"name":"p","type":"BOOLEAN"},"expr":{"args":[{"op":"literal","type":"INTEGER","value":0}],"name":"=","op":"any","query":{"scan":{"cols":[{"id":13,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t1"}},"type":"BOOLEAN"}}]}},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"name":"t1","rows":[[null]]}]},"presets":{"spark.sql.session.timeZone":"UTC","spark.sql.shuffle.partitions":"1"},"expected":[[null]],"actual":[[false]]}}

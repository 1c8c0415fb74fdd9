-- planfuzz case, format 1
-- id: 0b81ede37c
-- target: spark
-- version: 4.3.0
-- dialect: spark
-- verdict: wrong-result
-- reason: 2 rows are missing
-- suspects: FinishAnalysis
-- seed: 21
-- index: 481
-- expected: 2 rows
--   (0)
--   (0)
-- actual: no rows

SET spark.sql.session.timeZone = UTC;
SET spark.sql.shuffle.partitions = 1;
SET spark.sql.optimizer.excludedRules = org.apache.spark.sql.catalyst.optimizer.ConvertToLocalRelation;
CREATE TEMPORARY VIEW v AS
SELECT CAST(NULL AS INTEGER) AS a WHERE FALSE;

SELECT count(*) FROM v GROUP BY GROUPING SETS ((), ());

-- planfuzz data: {"sql":"41b8744b57cf1a04","sum":"df8f2325a56129b7","data":{"case":{"query":{"aggregate":{"aggs":[{"col":{"id":9,"name":"y","type":"BIGINT"},"func":"count"}],"input":{"scan":{"cols":[{"id":5,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"v"}},"sets":[[],[]]}},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"name":"v"}]},"presets":{"spark.sql.session.timeZone":"UTC","spark.sql.shuffle.partitions":"1"},"expected":[[0],[0]]}}

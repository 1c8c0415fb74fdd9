-- planfuzz case, format 1
-- id: 4052df7630
-- target: spark
-- version: 4.3.0
-- dialect: spark
-- verdict: crash
-- reason: the engine crashed
-- blame: PushProjectionThroughUnion
-- seed: 28
-- index: 1
-- error: java.util.NoSuchElementException: key not found: b

SET spark.sql.session.timeZone = UTC;
SET spark.sql.shuffle.partitions = 1;
SET spark.sql.optimizer.excludedRules = org.apache.spark.sql.catalyst.optimizer.ConvertToLocalRelation;
CREATE TEMPORARY VIEW t2 AS
SELECT CAST(NULL AS INTEGER) AS b WHERE FALSE;

SELECT (SELECT 0 FROM t2 WHERE t2.b = q1.b)
FROM (SELECT b FROM t2 UNION ALL SELECT b FROM t2) AS q1;

-- planfuzz data: {"sql":"3c4907fca6ecf525","sum":"8f45ff50569254bd","data":{"case":{"query":{"project":{"input":{"set_op":{"all":true,"cols":[{"id":36,"name":"b","type":"INTEGER"}],"kind":"union","left":{"scan":{"cols":[{"id":52,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"t2"}},"right":{"scan":{"cols":[{"id":53,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"t2"}}}},"items":[{"col":{"id":51,"name":"w","type":"INTEGER"},"expr":{"op":"scalar","query":{"project":{"input":{"filter":{"cond":{"args":[{"id":44,"name":"b","op":"column","type":"INTEGER"},{"id":36,"name":"b","op":"column","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":44,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"t2"}}}},"items":[{"col":{"id":50,"name":"r","type":"INTEGER"},"expr":{"op":"literal","type":"INTEGER","value":0}}]}},"type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"b","type":"INTEGER"}],"name":"t2"}]},"presets":{"spark.sql.session.timeZone":"UTC","spark.sql.shuffle.partitions":"1"}}}

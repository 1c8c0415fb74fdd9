-- planfuzz case, format 1
-- id: 4fd15a41a7
-- target: spark
-- version: 4.3.0
-- dialect: spark
-- verdict: crash
-- reason: the engine crashed
-- blame: PushProjectionThroughUnion
-- seed: 42
-- index: 19
-- error: java.util.NoSuchElementException: key not found: b

SET spark.sql.session.timeZone = UTC;
SET spark.sql.shuffle.partitions = 1;
SET spark.sql.optimizer.excludedRules = org.apache.spark.sql.catalyst.optimizer.ConvertToLocalRelation;
CREATE TEMPORARY VIEW t AS
SELECT CAST(NULL AS INTEGER) AS b WHERE FALSE;

SELECT EXISTS (SELECT q1.b FROM t)
FROM (SELECT b FROM t UNION ALL SELECT b FROM t) AS q1;

-- planfuzz data: {"sql":"2a4f62f31d897ad2","sum":"2fb50e8a27cc77d9","data":{"case":{"query":{"project":{"input":{"set_op":{"all":true,"cols":[{"id":19,"name":"b","type":"INTEGER"}],"kind":"union","left":{"scan":{"cols":[{"id":2,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"t"}},"right":{"scan":{"cols":[{"id":11,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"t"}}}},"items":[{"col":{"id":33,"name":"k","type":"BOOLEAN"},"expr":{"op":"exists","query":{"project":{"input":{"scan":{"cols":[{"id":28,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"t"}},"items":[{"col":{"id":31,"name":"b","type":"INTEGER"},"expr":{"id":19,"name":"b","op":"column","type":"INTEGER"}}]}},"type":"BOOLEAN"}}]}},"tables":[{"columns":[{"name":"b","type":"INTEGER"}],"name":"t"}]},"presets":{"spark.sql.session.timeZone":"UTC","spark.sql.shuffle.partitions":"1"}}}

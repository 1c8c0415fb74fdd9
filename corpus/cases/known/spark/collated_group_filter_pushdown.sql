-- planfuzz case, format 1
-- id: 2b510e24d5
-- target: spark
-- version: 4.3.0
-- dialect: spark
-- verdict: wrong-result
-- reason: none of the 2 legal answers; against the nearest, 1 row is extra
-- blame: PushDownPredicates
-- seed: 21
-- index: 566
-- expected: no rows, one of several legal answers
-- actual: 1 row
--   ('b', 1)

SET spark.sql.session.timeZone = UTC;
SET spark.sql.shuffle.partitions = 1;
SET spark.sql.optimizer.excludedRules = org.apache.spark.sql.catalyst.optimizer.ConvertToLocalRelation;
CREATE TEMPORARY VIEW v AS
SELECT * FROM (VALUES ('b' COLLATE UTF8_LCASE), ('B' COLLATE UTF8_LCASE)) AS v(b);

SELECT b, count(*)
FROM v
GROUP BY b
HAVING CAST(b AS STRING) = 'b';

-- planfuzz data: {"sql":"df968f3abf1bc1e2","sum":"0e53bd399a78f2c8","data":{"case":{"query":{"filter":{"cond":{"args":[{"args":[{"id":6,"name":"b","op":"column","type":"VARCHAR COLLATE NOCASE"}],"op":"cast","type":"VARCHAR"},{"op":"literal","type":"VARCHAR","value":"b"}],"op":"=","type":"BOOLEAN"},"input":{"aggregate":{"aggs":[{"col":{"id":7,"name":"w","type":"BIGINT"},"func":"count"}],"input":{"scan":{"cols":[{"id":5,"name":"b","type":"VARCHAR COLLATE NOCASE"}],"sources":["b"],"table":"v"}},"keys":[{"col":{"id":6,"name":"b","type":"VARCHAR COLLATE NOCASE"},"expr":{"id":5,"name":"b","op":"column","type":"VARCHAR COLLATE NOCASE"}}]}}}},"tables":[{"columns":[{"name":"b","type":"VARCHAR COLLATE NOCASE"}],"name":"v","rows":[["b"],["B"]]}]},"presets":{"spark.sql.session.timeZone":"UTC","spark.sql.shuffle.partitions":"1"},"actual":[["b",1]],"open":true}}

-- planfuzz case, format 1
-- id: e305254010
-- target: spark
-- version: 4.3.0
-- dialect: spark
-- verdict: wrong-result
-- reason: 1 row is missing and 1 row is extra
-- blame: PushDownPredicates
-- seed: 27
-- index: 27
-- expected: 1 row
--   ('a', 2)
-- actual: 1 row
--   ('a', 1)

SET spark.sql.session.timeZone = UTC;
SET spark.sql.shuffle.partitions = 1;
SET spark.sql.optimizer.excludedRules = org.apache.spark.sql.catalyst.optimizer.ConvertToLocalRelation;
CREATE TEMPORARY VIEW t AS
SELECT * FROM (VALUES ('a' COLLATE UTF8_LCASE), ('A' COLLATE UTF8_LCASE)) AS v(b);

SELECT *
FROM (SELECT b, count(*) OVER (PARTITION BY b) AS p FROM t) AS q1
WHERE CAST(b AS STRING) = 'a';

-- planfuzz data: {"sql":"fa7e618d255d35fe","sum":"a8018a44d2985dcc","data":{"case":{"query":{"filter":{"cond":{"args":[{"args":[{"id":2,"name":"b","op":"column","type":"VARCHAR COLLATE NOCASE"}],"op":"cast","type":"VARCHAR"},{"op":"literal","type":"VARCHAR","value":"a"}],"op":"=","type":"BOOLEAN"},"input":{"window":{"aggs":[{"col":{"id":3,"name":"p","type":"BIGINT"},"func":"count","partition":[{"id":2,"name":"b","op":"column","type":"VARCHAR COLLATE NOCASE"}]}],"input":{"scan":{"cols":[{"id":2,"name":"b","type":"VARCHAR COLLATE NOCASE"}],"sources":["b"],"table":"t"}}}}}},"tables":[{"columns":[{"name":"b","type":"VARCHAR COLLATE NOCASE"}],"name":"t","rows":[["a"],["A"]]}]},"presets":{"spark.sql.session.timeZone":"UTC","spark.sql.shuffle.partitions":"1"},"expected":[["a",2]],"actual":[["a",1]]}}

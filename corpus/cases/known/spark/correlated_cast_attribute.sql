-- planfuzz case, format 1
-- id: 553c200a51
-- target: spark
-- version: 4.3.0
-- dialect: spark
-- verdict: crash
-- reason: the engine crashed
-- seed: 21
-- index: 561
-- error: [INTERNAL_ERROR_ATTRIBUTE_NOT_FOUND] Could not find b in [rL,a]. SQLSTATE: XX000

SET spark.sql.session.timeZone = UTC;
SET spark.sql.shuffle.partitions = 1;
SET spark.sql.optimizer.excludedRules = org.apache.spark.sql.catalyst.optimizer.ConvertToLocalRelation;
CREATE TEMPORARY VIEW v AS SELECT 0 AS a, 0 AS b;

SELECT r
FROM (SELECT count(*) AS r FROM v) AS q1
WHERE EXISTS (
  SELECT *
  FROM (SELECT * FROM v WHERE CAST(b AS STRING) = CAST(q1.r AS STRING)) AS q2
  WHERE q2.a = CAST(q1.r AS INTEGER)
);

-- planfuzz data: {"sql":"a61f58ffbbad3cb3","sum":"011b5edde056ae97","data":{"case":{"query":{"filter":{"cond":{"op":"exists","query":{"filter":{"cond":{"args":[{"id":6,"name":"a","op":"column","type":"INTEGER"},{"args":[{"id":5,"name":"r","op":"column","type":"BIGINT"}],"op":"cast","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},"input":{"filter":{"cond":{"args":[{"args":[{"id":7,"name":"b","op":"column","type":"INTEGER"}],"op":"cast","type":"VARCHAR"},{"args":[{"id":5,"name":"r","op":"column","type":"BIGINT"}],"op":"cast","type":"VARCHAR"}],"op":"=","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":6,"name":"a","type":"INTEGER"},{"id":7,"name":"b","type":"INTEGER"}],"sources":["a","b"],"table":"v"}}}}}},"type":"BOOLEAN"},"input":{"aggregate":{"aggs":[{"col":{"id":5,"name":"r","type":"BIGINT"},"func":"count"}],"input":{"scan":{"cols":[{"id":3,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"v"}}}}}},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"INTEGER"}],"name":"v","rows":[[0,0]]}]},"presets":{"spark.sql.session.timeZone":"UTC","spark.sql.shuffle.partitions":"1"}}}

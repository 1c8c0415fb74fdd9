-- planfuzz case, format 1
-- id: ede2bf1f04
-- target: spark
-- version: 4.3.0
-- dialect: spark
-- verdict: crash
-- reason: the engine crashed
-- seed: 42
-- index: 4
-- error: [INTERNAL_ERROR_ATTRIBUTE_NOT_FOUND] Could not find c in [col1,col2,b]. SQLSTATE: XX000
-- expected: 2 rows
--   (0, 0)
--   (0, 0)

SET spark.sql.session.timeZone = UTC;
SET spark.sql.shuffle.partitions = 1;
SET spark.sql.optimizer.excludedRules = org.apache.spark.sql.catalyst.optimizer.ConvertToLocalRelation;
CREATE TEMPORARY VIEW t AS
SELECT * FROM (VALUES (0, 0), (0, 0)) AS v(b, c);

SELECT *
FROM t
WHERE EXISTS (
  SELECT *
  FROM (SELECT * FROM t AS t_2 WHERE c = t.c) AS q1
  WHERE q1.b = t.b
);

-- planfuzz data: {"sql":"9a736081093603b4","sum":"17f9bda2b2e11999","data":{"case":{"query":{"filter":{"cond":{"op":"exists","query":{"filter":{"cond":{"args":[{"id":8,"name":"b","op":"column","type":"INTEGER"},{"id":5,"name":"b","op":"column","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},"input":{"filter":{"cond":{"args":[{"id":9,"name":"c","op":"column","type":"INTEGER"},{"id":6,"name":"c","op":"column","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":8,"name":"b","type":"INTEGER"},{"id":9,"name":"c","type":"INTEGER"}],"sources":["b","c"],"table":"t"}}}}}},"type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":5,"name":"b","type":"INTEGER"},{"id":6,"name":"c","type":"INTEGER"}],"sources":["b","c"],"table":"t"}}}},"tables":[{"columns":[{"name":"b","type":"INTEGER"},{"name":"c","type":"INTEGER"}],"name":"t","rows":[[0,0],[0,0]]}]},"presets":{"spark.sql.session.timeZone":"UTC","spark.sql.shuffle.partitions":"1"},"expected":[[0,0],[0,0]]}}

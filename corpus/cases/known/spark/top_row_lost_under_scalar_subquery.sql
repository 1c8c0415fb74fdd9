-- planfuzz case, format 1
-- id: e044855b66
-- target: spark
-- version: 4.3.0
-- dialect: spark
-- verdict: wrong-result
-- reason: 1 row is missing and 1 row is extra
-- suspects: FinishAnalysis, PullupCorrelatedPredicates, RewriteCorrelatedScalarSubquery
-- seed: 42
-- index: 51
-- expected: 1 row
--   (0, NULL)
-- actual: 1 row
--   (1, NULL)

SET spark.sql.session.timeZone = UTC;
SET spark.sql.shuffle.partitions = 1;
SET spark.sql.optimizer.excludedRules = org.apache.spark.sql.catalyst.optimizer.ConvertToLocalRelation;
CREATE TEMPORARY VIEW t AS
SELECT * FROM (VALUES (1), (0)) AS v(c);

SELECT c, (SELECT 0 FROM t WHERE q1.c IS NULL)
FROM (SELECT c FROM t ORDER BY c NULLS LAST LIMIT 1) AS q1
ORDER BY c NULLS LAST;

-- planfuzz data: {"sql":"304c5cd00a91d057","sum":"3e9e504b734e322b","data":{"case":{"query":{"project":{"input":{"limit":{"count":1,"input":{"scan":{"cols":[{"id":3,"name":"c","type":"INTEGER"}],"sources":["c"],"table":"t"}},"order":[{"expr":{"id":3,"name":"c","op":"column","type":"INTEGER"}}]}},"items":[{"col":{"id":5,"name":"r","type":"INTEGER"},"expr":{"id":3,"name":"c","op":"column","type":"INTEGER"}},{"col":{"id":11,"name":"k","type":"INTEGER"},"expr":{"op":"scalar","query":{"project":{"input":{"filter":{"cond":{"args":[{"id":3,"name":"c","op":"column","type":"INTEGER"}],"op":"is_null","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":6,"name":"c","type":"INTEGER"}],"sources":["c"],"table":"t"}}}},"items":[{"col":{"id":12,"name":"z","type":"INTEGER"},"expr":{"op":"literal","type":"INTEGER","value":0}}]}},"type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"c","type":"INTEGER"}],"name":"t","rows":[[1],[0]]}]},"presets":{"spark.sql.session.timeZone":"UTC","spark.sql.shuffle.partitions":"1"},"expected":[[0,null]],"actual":[[1,null]],"ordered":true}}

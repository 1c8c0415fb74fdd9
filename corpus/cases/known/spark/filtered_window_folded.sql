-- planfuzz case, format 1
-- id: d4f6f33f5b
-- target: spark
-- version: 4.3.0
-- dialect: spark
-- verdict: crash
-- reason: the engine crashed
-- blame: EliminateAggregateFilter, NullPropagation
-- seed: 42
-- index: 74
-- error: [INTERNAL_ERROR] Unsupported window function: 0 SQLSTATE: XX000
-- expected: 1 row
--   (0, 0)

SET spark.sql.session.timeZone = UTC;
SET spark.sql.shuffle.partitions = 1;
SET spark.sql.optimizer.excludedRules = org.apache.spark.sql.catalyst.optimizer.ConvertToLocalRelation;
CREATE TEMPORARY VIEW u AS SELECT 0 AS b;

SELECT b, count(*) FILTER (WHERE 0 IS NULL) OVER () FROM u;

-- planfuzz data: {"sql":"716bde75a1be5837","sum":"0689278336a9fd32","data":{"case":{"query":{"window":{"aggs":[{"col":{"id":3,"name":"p","type":"BIGINT"},"filter":{"args":[{"op":"literal","type":"INTEGER","value":0}],"op":"is_null","type":"BOOLEAN"},"func":"count"}],"input":{"scan":{"cols":[{"id":2,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"u"}}}},"tables":[{"columns":[{"name":"b","type":"INTEGER"}],"name":"u","rows":[[0]]}]},"presets":{"spark.sql.session.timeZone":"UTC","spark.sql.shuffle.partitions":"1"},"expected":[[0,0]]}}

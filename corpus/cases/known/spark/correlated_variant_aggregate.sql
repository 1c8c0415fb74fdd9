-- planfuzz case, format 1
-- id: a07070e76b
-- target: spark
-- version: 4.3.0
-- dialect: spark
-- verdict: crash
-- reason: the engine crashed
-- seed: 27
-- index: 85
-- error: [PLAN_VALIDATION_FAILED_RULE_IN_BATCH] Rule org.apache.spark.sql.catalyst.optimizer.PullupCorrelatedPredicates in batch Pullup Correlated Expressions generated an invalid plan: The plan was previously resolved and now became unresolved. SQLSTATE: XXKD0

SET spark.sql.session.timeZone = UTC;
SET spark.sql.shuffle.partitions = 1;
SET spark.sql.optimizer.excludedRules = org.apache.spark.sql.catalyst.optimizer.ConvertToLocalRelation;
CREATE TEMPORARY VIEW t AS
SELECT CAST(NULL AS VARIANT) AS b WHERE FALSE;

SELECT (
  SELECT q1.s
  FROM (
    SELECT count(*) AS s, count(*) AS w
    FROM t AS t_2
    WHERE t.b IS NULL
  ) AS q1
)
FROM t;

-- planfuzz data: {"sql":"37a295528a9cd025","sum":"ddeb52196be69bef","data":{"case":{"query":{"project":{"input":{"scan":{"cols":[{"id":2,"name":"b","type":"VARIANT"}],"sources":["b"],"table":"t"}},"items":[{"col":{"id":20,"name":"y","type":"BIGINT"},"expr":{"op":"scalar","query":{"project":{"input":{"aggregate":{"aggs":[{"col":{"id":17,"name":"s","type":"BIGINT"},"func":"count"},{"col":{"id":18,"name":"w","type":"BIGINT"},"func":"count"}],"input":{"filter":{"cond":{"args":[{"id":2,"name":"b","op":"column","type":"VARIANT"}],"op":"is_null","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":15,"name":"b","type":"VARIANT"}],"sources":["b"],"table":"t"}}}}}},"items":[{"col":{"id":17,"name":"s","type":"BIGINT"},"expr":{"id":17,"name":"s","op":"column","type":"BIGINT"}}]}},"type":"BIGINT"}}]}},"tables":[{"columns":[{"name":"b","type":"VARIANT"}],"name":"t"}]},"presets":{"spark.sql.session.timeZone":"UTC","spark.sql.shuffle.partitions":"1"}}}

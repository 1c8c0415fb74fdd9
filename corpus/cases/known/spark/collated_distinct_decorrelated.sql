-- planfuzz case, format 1
-- id: f829985c29
-- target: spark
-- version: 4.3.0
-- dialect: spark
-- verdict: wrong-result
-- reason: 1 row is missing and 1 row is extra
-- suspects: FinishAnalysis, PullupCorrelatedPredicates, OptimizeSubqueries, ReplaceDistinctWithAggregate, RewriteCorrelatedScalarSubquery
-- seed: 21
-- index: 180
-- expected: 2 rows
--   (0)
--   (NULL)
-- actual: 2 rows
--   (NULL)
--   (NULL)

SET spark.sql.session.timeZone = UTC;
SET spark.sql.shuffle.partitions = 1;
SET spark.sql.optimizer.excludedRules = org.apache.spark.sql.catalyst.optimizer.ConvertToLocalRelation;
CREATE TEMPORARY VIEW t AS
SELECT * FROM (VALUES ('A' COLLATE UTF8_LCASE), ('b' COLLATE UTF8_LCASE)) AS v(b);
CREATE TEMPORARY VIEW u AS
SELECT * FROM (VALUES ('a' COLLATE UTF8_LCASE), ('A' COLLATE UTF8_LCASE)) AS v(b);

SELECT (
  SELECT 0
  FROM (
    SELECT DISTINCT b
    FROM u
    WHERE CAST(b AS STRING) = CAST(t.b AS STRING)
  ) AS q1
)
FROM t;

-- planfuzz data: {"sql":"2ddbe7c8c862a50c","sum":"ba09ca9ed7534e58","data":{"case":{"query":{"project":{"input":{"scan":{"cols":[{"id":2,"name":"b","type":"VARCHAR COLLATE NOCASE"}],"sources":["b"],"table":"t"}},"items":[{"col":{"id":12,"name":"m","type":"INTEGER"},"expr":{"op":"scalar","query":{"project":{"input":{"distinct":{"input":{"filter":{"cond":{"args":[{"args":[{"id":6,"name":"b","op":"column","type":"VARCHAR COLLATE NOCASE"}],"op":"cast","type":"VARCHAR"},{"args":[{"id":2,"name":"b","op":"column","type":"VARCHAR COLLATE NOCASE"}],"op":"cast","type":"VARCHAR"}],"op":"=","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":6,"name":"b","type":"VARCHAR COLLATE NOCASE"}],"sources":["b"],"table":"u"}}}}}},"items":[{"col":{"id":13,"name":"z","type":"INTEGER"},"expr":{"op":"literal","type":"INTEGER","value":0}}]}},"type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"b","type":"VARCHAR COLLATE NOCASE"}],"name":"t","rows":[["A"],["b"]]},{"columns":[{"name":"b","type":"VARCHAR COLLATE NOCASE"}],"name":"u","rows":[["a"],["A"]]}]},"presets":{"spark.sql.session.timeZone":"UTC","spark.sql.shuffle.partitions":"1"},"expected":[[0],[null]],"actual":[[null],[null]]}}

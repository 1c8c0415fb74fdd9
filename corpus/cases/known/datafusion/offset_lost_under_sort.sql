-- planfuzz case, format 1
-- id: bd137c5b3f
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is missing
-- suspects: OutputRequirements, EnsureRequirements, ProjectionPushdown, LimitPushdown
-- seed: 24
-- index: 2479
-- expected: 1 row
--   (0)
-- actual: no rows

SET datafusion.execution.target_partitions = 1;
CREATE TABLE u (b INTEGER) AS VALUES (0), (0);

SELECT b
FROM (SELECT b FROM u LIMIT 1 OFFSET 1) AS q1
ORDER BY b NULLS LAST;

-- planfuzz data: {"sql":"489918468d893ad0","sum":"403cd5d4bbfb8529","data":{"case":{"query":{"sort":{"input":{"limit":{"count":1,"input":{"scan":{"cols":[{"id":2,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"u"}},"offset":1}},"order":[{"expr":{"id":2,"name":"b","op":"column","type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"b","type":"INTEGER"}],"name":"u","rows":[[0],[0]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[0]],"ordered":true}}

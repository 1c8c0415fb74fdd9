-- planfuzz case, format 1
-- id: f8ce6594e5
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: none of the 3 legal answers; against the nearest, 1 row is extra
-- suspects: OutputRequirements, FilterPushdown, ProjectionPushdown
-- seed: 24
-- index: 507
-- expected: no rows, one of several legal answers
-- actual: 1 row
--   (false)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE u (c INTEGER) AS VALUES (0);

SELECT n
FROM (
  SELECT random() < 0.5 AS n
  FROM (SELECT c FROM u UNION ALL SELECT c FROM u) AS q1
) AS q1
WHERE n;

-- planfuzz data: {"sql":"03c166dec3f85df9","sum":"e906d9770c99ca80","data":{"case":{"query":{"filter":{"cond":{"id":13,"name":"n","op":"column","type":"BOOLEAN"},"input":{"project":{"input":{"set_op":{"all":true,"cols":[{"id":12,"name":"c","type":"INTEGER"}],"kind":"union","left":{"scan":{"cols":[{"id":3,"name":"c","type":"INTEGER"}],"sources":["c"],"table":"u"}},"right":{"scan":{"cols":[{"id":6,"name":"c","type":"INTEGER"}],"sources":["c"],"table":"u"}}}},"items":[{"col":{"id":13,"name":"n","type":"BOOLEAN"},"expr":{"args":[{"op":"random","type":"DOUBLE"},{"op":"literal","type":"DOUBLE","value":{"double":"0.5"}}],"op":"\u003c","type":"BOOLEAN"}}]}}}},"tables":[{"columns":[{"name":"c","type":"INTEGER"}],"name":"u","rows":[[0]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"actual":[[false]],"open":true}}

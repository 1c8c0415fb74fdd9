-- planfuzz case, format 1
-- id: 2615d5d60b
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: none of the 2 legal answers; against the nearest, 1 row is extra
-- suspects: type_coercion, OutputRequirements, FilterPushdown, ProjectionPushdown
-- seed: 1
-- index: 54
-- expected: no rows, one of several legal answers
-- actual: 1 row
--   (false)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE u (c INTEGER) AS VALUES (0);

SELECT y
FROM (SELECT random() < 0.5 AS y FROM u WHERE c < 1) AS q1
WHERE y;

-- planfuzz data: {"sql":"9c5dbc0bbcf124c4","sum":"5d2c3e17e2232948","data":{"case":{"query":{"filter":{"cond":{"id":9,"name":"y","op":"column","type":"BOOLEAN"},"input":{"project":{"input":{"filter":{"cond":{"args":[{"id":8,"name":"c","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":1}],"op":"\u003c","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":8,"name":"c","type":"INTEGER"}],"sources":["c"],"table":"u"}}}},"items":[{"col":{"id":9,"name":"y","type":"BOOLEAN"},"expr":{"args":[{"op":"random","type":"DOUBLE"},{"op":"literal","type":"DOUBLE","value":{"double":"0.5"}}],"op":"\u003c","type":"BOOLEAN"}}]}}}},"tables":[{"columns":[{"name":"c","type":"INTEGER"}],"name":"u","rows":[[0]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"actual":[[false]],"open":true}}

-- planfuzz case, format 1
-- id: e7c8591b4c
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: none of the 2 legal answers; against the nearest, 1 row is extra
-- blame: optimize_projections
-- seed: 31
-- index: 2032
-- expected: no rows, one of several legal answers
-- actual: 1 row
--   (false)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE u (d INTEGER) AS VALUES (0);

SELECT p < 0.5 AS q
FROM (
  SELECT d, random() AS p
  FROM u
  WHERE EXISTS (SELECT d FROM u AS u_2) OR CAST(NULL AS BOOLEAN)
) AS q1
WHERE p < 0.5;

-- planfuzz data: {"sql":"3144b6a030417383","sum":"2fc34349ef216b88","data":{"case":{"query":{"project":{"input":{"filter":{"cond":{"args":[{"id":14,"name":"p","op":"column","type":"DOUBLE"},{"op":"literal","type":"DOUBLE","value":{"double":"0.5"}}],"op":"\u003c","type":"BOOLEAN"},"input":{"project":{"input":{"filter":{"cond":{"args":[{"op":"exists","query":{"scan":{"cols":[{"id":9,"name":"d","type":"INTEGER"}],"sources":["d"],"table":"u"}},"type":"BOOLEAN"},{"op":"literal","type":"BOOLEAN"}],"op":"or","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":6,"name":"d","type":"INTEGER"}],"sources":["d"],"table":"u"}}}},"items":[{"col":{"id":6,"name":"d","type":"INTEGER"},"expr":{"id":6,"name":"d","op":"column","type":"INTEGER"}},{"col":{"id":14,"name":"p","type":"DOUBLE"},"expr":{"op":"random","type":"DOUBLE"}}]}}}},"items":[{"col":{"id":15,"name":"q","type":"BOOLEAN"},"expr":{"args":[{"id":14,"name":"p","op":"column","type":"DOUBLE"},{"op":"literal","type":"DOUBLE","value":{"double":"0.5"}}],"op":"\u003c","type":"BOOLEAN"}}]}},"tables":[{"columns":[{"name":"d","type":"INTEGER"}],"name":"u","rows":[[0]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"actual":[[false]],"open":true}}

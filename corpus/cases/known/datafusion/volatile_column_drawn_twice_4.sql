-- planfuzz case, format 1
-- id: 5da3c84de0
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: none of the 2 legal answers; against the nearest, 1 row is extra
-- blame: push_down_filter
-- seed: 24
-- index: 1071
-- expected: no rows, one of several legal answers
-- actual: 1 row
--   (0, false)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t (b INTEGER) AS VALUES (0);

SELECT *
FROM (
  SELECT *
  FROM (SELECT b, random() < 0.5 AS x FROM t) AS q1
  WHERE x
) AS q1
WHERE b < 1;

-- planfuzz data: {"sql":"0d0be35ff7401bc2","sum":"78a852fc2d6ad366","data":{"case":{"query":{"filter":{"cond":{"args":[{"id":25,"name":"b","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":1}],"op":"\u003c","type":"BOOLEAN"},"input":{"filter":{"cond":{"id":26,"name":"x","op":"column","type":"BOOLEAN"},"input":{"project":{"input":{"scan":{"cols":[{"id":27,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"t"}},"items":[{"col":{"id":25,"name":"b","type":"INTEGER"},"expr":{"id":27,"name":"b","op":"column","type":"INTEGER"}},{"col":{"id":26,"name":"x","type":"BOOLEAN"},"expr":{"args":[{"op":"random","type":"DOUBLE"},{"op":"literal","type":"DOUBLE","value":{"double":"0.5"}}],"op":"\u003c","type":"BOOLEAN"}}]}}}}}},"tables":[{"columns":[{"name":"b","type":"INTEGER"}],"name":"t","rows":[[0]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"actual":[[0,false]],"open":true}}

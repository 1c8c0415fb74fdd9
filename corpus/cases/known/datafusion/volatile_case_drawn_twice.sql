-- planfuzz case, format 1
-- id: 46bf31bcba
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is missing and 1 row is extra
-- blame: simplify_expressions
-- seed: 32
-- index: 631
-- expected: 1 row
--   (true)
-- actual: 1 row
--   (false)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE u (b BOOLEAN) AS VALUES (TRUE);

SELECT CASE WHEN random() < 0.5 THEN TRUE ELSE TRUE END AS p
FROM u;

-- planfuzz data: {"sql":"c9a5fc6438b04854","sum":"feba13929a9068d0","data":{"case":{"query":{"project":{"input":{"scan":{"cols":[{"id":2,"name":"b","type":"BOOLEAN"}],"sources":["b"],"table":"u"}},"items":[{"col":{"id":3,"name":"p","type":"BOOLEAN"},"expr":{"args":[{"args":[{"op":"random","type":"DOUBLE"},{"op":"literal","type":"DOUBLE","value":{"double":"0.5"}}],"op":"\u003c","type":"BOOLEAN"},{"op":"literal","type":"BOOLEAN","value":true},{"op":"literal","type":"BOOLEAN","value":true}],"op":"case","type":"BOOLEAN"}}]}},"tables":[{"columns":[{"name":"b","type":"BOOLEAN"}],"name":"u","rows":[[true]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[true]],"actual":[[false]]}}

-- planfuzz case, format 1
-- id: 2e74b6ced5
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is missing and 1 row is extra
-- blame: simplify_expressions
-- seed: 45
-- index: 6806
-- expected: 1 row
--   (NULL)
-- actual: 1 row
--   (false)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE u (a INTEGER) AS VALUES (0);

SELECT a IN (0) AND a IN (NULL) AS r FROM u;

-- planfuzz data: {"sql":"857c8b20d241edaa","sum":"e85a388e5f692162","data":{"case":{"query":{"project":{"input":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"u"}},"items":[{"col":{"id":5,"name":"r","type":"BOOLEAN"},"expr":{"args":[{"args":[{"id":1,"name":"a","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":0}],"op":"in","type":"BOOLEAN"},{"args":[{"id":1,"name":"a","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER"}],"op":"in","type":"BOOLEAN"}],"op":"and","type":"BOOLEAN"}}]}},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"name":"u","rows":[[0]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[null]],"actual":[[false]]}}

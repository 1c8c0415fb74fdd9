-- planfuzz case, format 1
-- id: 17de7e1b4c
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is missing and 1 row is extra
-- blame: simplify_expressions
-- seed: 25
-- index: 3836
-- expected: 1 row
--   (NULL)
-- actual: 1 row
--   (true)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t (d INTEGER) AS VALUES (NULL);

SELECT CASE WHEN d IS NULL OR d <= 0 THEN d ELSE CAST(0 AS INTEGER) END NOT IN (1) OR CASE WHEN d IS NULL OR d <= 0 THEN d ELSE CAST(0 AS INTEGER) END NOT IN (0) AS q
FROM t;

-- planfuzz data: {"sql":"a61647a9d0bcfcc5","sum":"0fb54e9c10ca6faf","data":{"case":{"query":{"project":{"input":{"scan":{"cols":[{"id":22,"name":"d","type":"INTEGER"}],"sources":["d"],"table":"t"}},"items":[{"col":{"id":15,"name":"q","type":"BOOLEAN"},"expr":{"args":[{"args":[{"args":[{"args":[{"args":[{"args":[{"id":22,"name":"d","op":"column","type":"INTEGER"}],"op":"is_null","type":"BOOLEAN"},{"args":[{"id":22,"name":"d","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":0}],"op":"\u003c=","type":"BOOLEAN"}],"op":"or","type":"BOOLEAN"},{"id":22,"name":"d","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":0}],"op":"case","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":1}],"op":"in","type":"BOOLEAN"}],"op":"not","type":"BOOLEAN"},{"args":[{"args":[{"args":[{"args":[{"args":[{"id":22,"name":"d","op":"column","type":"INTEGER"}],"op":"is_null","type":"BOOLEAN"},{"args":[{"id":22,"name":"d","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":0}],"op":"\u003c=","type":"BOOLEAN"}],"op":"or","type":"BOOLEAN"},{"id":22,"name":"d","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":0}],"op":"case","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":0}],"op":"in","type":"BOOLEAN"}],"op":"not","type":"BOOLEAN"}],"op":"or","type":"BOOLEAN"}}]}},"tables":[{"columns":[{"name":"d","type":"INTEGER"}],"name":"t","rows":[[null]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[null]],"actual":[[true]]}}

-- planfuzz case, format 1
-- id: 42254344f9
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is missing
-- blame: simplify_expressions
-- seed: 25
-- index: 2166
-- expected: 1 row
--   (0)
-- actual: no rows

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t (a INTEGER) AS VALUES (0);
CREATE TABLE t1 (a INTEGER);

SELECT a
FROM t
WHERE (SELECT CAST(0 AS INTEGER) AS w FROM t1) IS NULL;

-- planfuzz data: {"sql":"39a0e5717e0180c8","sum":"820c4614f8cda818","data":{"case":{"query":{"filter":{"cond":{"args":[{"op":"scalar","query":{"project":{"input":{"scan":{"cols":[{"id":11,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t1"}},"items":[{"col":{"id":20,"name":"w","type":"INTEGER"},"expr":{"op":"literal","type":"INTEGER","value":0}}]}},"type":"INTEGER"}],"op":"is_null","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}}}},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"name":"t","rows":[[0]]},{"columns":[{"name":"a","type":"INTEGER"}],"name":"t1"}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[0]]}}

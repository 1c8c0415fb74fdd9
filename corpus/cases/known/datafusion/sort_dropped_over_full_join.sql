-- planfuzz case, format 1
-- id: 90af7f921c
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: the rows are in the wrong order
-- suspects: type_coercion, OutputRequirements, EnsureRequirements, ProjectionPushdown
-- seed: 25
-- index: 1499
-- expected: 2 rows, in order
--   (0, NULL)
--   (NULL, 0)
-- actual: 2 rows
--   (NULL, 0)
--   (0, NULL)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE u (b INTEGER) AS VALUES (0);

SELECT q1.b, u.b AS b_2
FROM (SELECT b FROM u WHERE b = 0) AS q1
FULL JOIN u ON FALSE
ORDER BY q1.b NULLS LAST;

-- planfuzz data: {"sql":"f3963af676095c10","sum":"ae6aa4d34823802b","data":{"case":{"query":{"sort":{"input":{"join":{"kind":"full","left":{"filter":{"cond":{"args":[{"id":3,"name":"a","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":0}],"op":"=","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":3,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"u"}}}},"on":{"op":"literal","type":"BOOLEAN","value":false},"right":{"scan":{"cols":[{"id":2,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"u"}}}},"order":[{"expr":{"id":3,"name":"a","op":"column","type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"b","type":"INTEGER"}],"name":"u","rows":[[0]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[0,null],[null,0]],"actual":[[null,0],[0,null]],"ordered":true}}

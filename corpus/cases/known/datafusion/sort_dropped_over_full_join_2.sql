-- planfuzz case, format 1
-- id: 3a87f868f8
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: the rows are in the wrong order
-- suspects: OutputRequirements, EnsureRequirements, ProjectionPushdown
-- seed: 45
-- index: 5392
-- expected: 3 rows, in order
--   (0, NULL)
--   (NULL, 0)
--   (NULL, 0)
-- actual: 3 rows
--   (NULL, 0)
--   (NULL, 0)
--   (0, NULL)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t (a BIGINT, b INTEGER) AS VALUES (0, 0), (0, NULL);

SELECT t.b, q1.a
FROM t
LEFT JOIN (SELECT a FROM t WHERE a = 0) AS q1 ON t.b IS NULL
ORDER BY q1.a NULLS FIRST;

-- planfuzz data: {"sql":"1196354a07bfb9d4","sum":"7ec97f2a708e2935","data":{"case":{"query":{"sort":{"input":{"join":{"kind":"left","left":{"scan":{"cols":[{"id":4,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"t"}},"on":{"args":[{"id":4,"name":"b","op":"column","type":"INTEGER"}],"op":"is_null","type":"BOOLEAN"},"right":{"filter":{"cond":{"args":[{"id":1,"name":"a","op":"column","type":"BIGINT"},{"op":"literal","type":"BIGINT","value":0}],"op":"=","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":1,"name":"a","type":"BIGINT"}],"sources":["a"],"table":"t"}}}}}},"order":[{"expr":{"id":1,"name":"a","op":"column","type":"BIGINT"},"nulls_first":true}]}},"tables":[{"columns":[{"name":"a","type":"BIGINT"},{"name":"b","type":"INTEGER"}],"name":"t","rows":[[0,0],[0,null]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[0,null],[null,0],[null,0]],"actual":[[null,0],[null,0],[0,null]],"ordered":true}}

-- planfuzz case, format 1
-- id: 0b81ede37c
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: the rows are in the wrong order
-- suspects: OutputRequirements, EnsureRequirements, ProjectionPushdown
-- seed: 1
-- index: 5
-- expected: 2 rows, in order
--   (NULL, 0)
--   (0, NULL)
-- actual: 2 rows
--   (0, NULL)
--   (NULL, 0)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t (b INTEGER) AS VALUES (0);

SELECT b, b_2
FROM (SELECT b, b AS b_2 FROM t) AS q1
GROUP BY GROUPING SETS ((b_2), (b))
ORDER BY b_2 NULLS LAST;

-- planfuzz data: {"sql":"1e6d3e660c278a0e","sum":"cca2ca8a7dd2c8b0","data":{"case":{"query":{"sort":{"input":{"aggregate":{"input":{"scan":{"cols":[{"id":2,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"t"}},"keys":[{"col":{"id":5,"name":"b","type":"INTEGER"},"expr":{"id":2,"name":"b","op":"column","type":"INTEGER"}},{"col":{"id":7,"name":"w","type":"INTEGER"},"expr":{"id":2,"name":"b","op":"column","type":"INTEGER"}}],"sets":[[1],[0]]}},"order":[{"expr":{"id":7,"name":"w","op":"column","type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"b","type":"INTEGER"}],"name":"t","rows":[[0]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[null,0],[0,null]],"actual":[[0,null],[null,0]],"ordered":true}}

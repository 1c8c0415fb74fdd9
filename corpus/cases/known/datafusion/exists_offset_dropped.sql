-- planfuzz case, format 1
-- id: 73677891e4
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is extra
-- suspects: decorrelate_predicate_subquery, type_coercion, OutputRequirements, ProjectionPushdown
-- seed: 32
-- index: 4
-- expected: no rows
-- actual: 1 row
--   (0)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t (b INTEGER) AS VALUES (0);

SELECT b
FROM t
WHERE EXISTS (SELECT t_2.b FROM t AS t_2 WHERE t.b = 0 LIMIT 1 OFFSET 1);

-- planfuzz data: {"sql":"f3766f2523360d0a","sum":"cb49e19a181f4038","data":{"case":{"query":{"filter":{"cond":{"op":"exists","query":{"limit":{"count":1,"input":{"filter":{"cond":{"args":[{"id":64,"name":"b","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":0}],"op":"=","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":75,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"t"}}}},"offset":1}},"type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":64,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"t"}}}},"tables":[{"columns":[{"name":"b","type":"INTEGER"}],"name":"t","rows":[[0]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"actual":[[0]]}}

-- planfuzz case, format 1
-- id: 2436fb7cca
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is missing
-- suspects: OutputRequirements, ProjectionPushdown
-- seed: 25
-- index: 60
-- expected: 1 row
--   (0)
-- actual: no rows

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t (b INTEGER) AS VALUES (0), (0);
CREATE TABLE t1 (b INTEGER) AS VALUES (0);

SELECT b FROM t EXCEPT ALL SELECT b FROM t1;

-- planfuzz data: {"sql":"46ca464807ba01c3","sum":"073090576946e3c5","data":{"case":{"query":{"set_op":{"all":true,"cols":[{"id":13,"name":"b","type":"INTEGER"}],"kind":"except","left":{"scan":{"cols":[{"id":11,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"t"}},"right":{"scan":{"cols":[{"id":6,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"t1"}}}},"tables":[{"columns":[{"name":"b","type":"INTEGER"}],"name":"t","rows":[[0],[0]]},{"columns":[{"name":"b","type":"INTEGER"}],"name":"t1","rows":[[0]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[0]]}}

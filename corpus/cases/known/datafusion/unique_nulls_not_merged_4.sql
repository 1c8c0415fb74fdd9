-- planfuzz case, format 1
-- id: fc77ad6136
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is extra
-- suspects: replace_distinct_aggregate, OutputRequirements, ProjectionPushdown
-- seed: 45
-- index: 2219
-- expected: 1 row
--   (NULL)
-- actual: 2 rows
--   (NULL)
--   (NULL)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t (a INTEGER, UNIQUE (a)) AS VALUES (NULL), (NULL);

SELECT a FROM t INTERSECT SELECT a FROM t;

-- planfuzz data: {"sql":"de94574ac7942f7f","sum":"fa219e6feaa550cb","data":{"case":{"query":{"set_op":{"cols":[{"id":10,"name":"a","type":"INTEGER"}],"kind":"intersect","left":{"scan":{"cols":[{"id":5,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}},"right":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}}}},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"keys":[{"columns":["a"],"source":"unique"}],"name":"t","rows":[[null],[null]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[null]],"actual":[[null],[null]]}}

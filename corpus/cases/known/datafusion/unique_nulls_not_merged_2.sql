-- planfuzz case, format 1
-- id: 74ec89226a
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is extra
-- suspects: replace_distinct_aggregate, OutputRequirements, ProjectionPushdown
-- seed: 24
-- index: 214
-- expected: 1 row
--   (NULL)
-- actual: 2 rows
--   (NULL)
--   (NULL)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE v (a INTEGER, UNIQUE (a)) AS VALUES (NULL), (NULL);
CREATE TABLE t (a INTEGER);

SELECT a FROM v EXCEPT SELECT a FROM t;

-- planfuzz data: {"sql":"2f1177c62bf279a8","sum":"001094c7f9ecc3ce","data":{"case":{"query":{"set_op":{"cols":[{"id":3,"name":"a","type":"INTEGER"}],"kind":"except","left":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"v"}},"right":{"scan":{"cols":[{"id":2,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}}}},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"keys":[{"columns":["a"],"source":"unique"}],"name":"v","rows":[[null],[null]]},{"columns":[{"name":"a","type":"INTEGER"}],"name":"t"}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[null]],"actual":[[null],[null]]}}

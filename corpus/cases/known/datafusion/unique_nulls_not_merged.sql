-- planfuzz case, format 1
-- id: 1ab007abe1
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is extra
-- suspects: replace_distinct_aggregate, OutputRequirements, ProjectionPushdown
-- seed: 24
-- index: 1510
-- expected: 1 row
--   (NULL)
-- actual: 2 rows
--   (NULL)
--   (NULL)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t (a INTEGER, UNIQUE (a)) AS VALUES (NULL), (NULL);

SELECT DISTINCT a FROM t;

-- planfuzz data: {"sql":"f8db5f9023f2620c","sum":"01496530719615a8","data":{"case":{"query":{"distinct":{"input":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}}}},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"keys":[{"columns":["a"],"source":"unique"}],"name":"t","rows":[[null],[null]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[null]],"actual":[[null],[null]]}}

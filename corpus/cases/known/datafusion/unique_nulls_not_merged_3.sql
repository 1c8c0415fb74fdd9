-- planfuzz case, format 1
-- id: 319f468110
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: reference-disagreement
-- reason: 1 row is extra, in the unoptimized run alone
-- blame: optimize_projections
-- seed: 11
-- index: 348
-- expected: 1 row
--   (NULL)
-- actual: 2 rows
--   (NULL)
--   (NULL)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t (a INTEGER, b INTEGER, UNIQUE (a)) AS VALUES (NULL, 0), (NULL, 1);

SELECT a FROM t GROUP BY a;

-- planfuzz data: {"sql":"83bec67daa242608","sum":"9ea96be334149661","data":{"case":{"query":{"aggregate":{"input":{"scan":{"cols":[{"id":4,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}},"keys":[{"col":{"id":7,"name":"a","type":"INTEGER"},"expr":{"id":4,"name":"a","op":"column","type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"INTEGER"}],"keys":[{"columns":["a"],"source":"unique"}],"name":"t","rows":[[null,0],[null,1]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[null]],"actual":[[null],[null]]}}

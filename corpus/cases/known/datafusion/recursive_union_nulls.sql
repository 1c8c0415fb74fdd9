-- planfuzz case, format 1
-- id: 7b8592d601
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is missing
-- suspects: OutputRequirements, ProjectionPushdown
-- seed: 25
-- index: 3006
-- expected: 3 rows
--   (0, 0, 0)
--   (0, 0, NULL)
--   (0, NULL, 0)
-- actual: 2 rows
--   (0, 0, NULL)
--   (0, NULL, 0)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t1 (w INTEGER, a INTEGER, b INTEGER) AS VALUES (0, 0, NULL), (0, NULL, 0), (0, 0, 0);

WITH RECURSIVE rec AS (
  SELECT * FROM t1
  UNION
  SELECT CAST(0 AS INTEGER) AS s, CAST(0 AS INTEGER) AS q, CAST(0 AS INTEGER) AS b_2
  FROM rec
)
SELECT *
FROM rec;

-- planfuzz data: {"sql":"8649a7d1638da844","sum":"155292bdee094178","data":{"case":{"query":{"recursive":{"anchor":{"scan":{"cols":[{"id":7,"name":"w","type":"INTEGER"},{"id":5,"name":"a","type":"INTEGER"},{"id":6,"name":"b","type":"INTEGER"}],"sources":["w","a","b"],"table":"t1"}},"cols":[{"id":8,"name":"w","type":"INTEGER"},{"id":9,"name":"a","type":"INTEGER"},{"id":10,"name":"b","type":"INTEGER"}],"id":1,"name":"rec","step":{"project":{"input":{"cte_ref":{"cols":[{"id":11,"name":"w","type":"INTEGER"},{"id":12,"name":"a","type":"INTEGER"},{"id":13,"name":"b","type":"INTEGER"}],"id":1}},"items":[{"col":{"id":17,"name":"s","type":"INTEGER"},"expr":{"op":"literal","type":"INTEGER","value":0}},{"col":{"id":15,"name":"q","type":"INTEGER"},"expr":{"op":"literal","type":"INTEGER","value":0}},{"col":{"id":16,"name":"b","type":"INTEGER"},"expr":{"op":"literal","type":"INTEGER","value":0}}]}}}},"tables":[{"columns":[{"name":"w","type":"INTEGER"},{"name":"a","type":"INTEGER"},{"name":"b","type":"INTEGER"}],"name":"t1","rows":[[0,0,null],[0,null,0],[0,0,0]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[0,0,0],[0,0,null],[0,null,0]],"actual":[[0,0,null],[0,null,0]]}}

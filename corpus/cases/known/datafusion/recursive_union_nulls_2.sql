-- planfuzz case, format 1
-- id: 5a1e4494a9
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is missing
-- suspects: OutputRequirements, ProjectionPushdown
-- seed: 11
-- index: 619
-- expected: 8 rows
--   (0, 0, 1)
--   (0, 0, NULL)
--   (0, 1, 0)
--   (0, NULL, 0)
--   (0, 1, 1)
--   (0, 1, NULL)
--   (0, NULL, 1)
--   (0, NULL, NULL)
-- actual: 7 rows
--   (0, 0, 1)
--   (0, 0, NULL)
--   (0, 1, 0)
--   (0, NULL, 0)
--   (0, 1, 1)
--   (0, NULL, 1)
--   (0, 1, NULL)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t (p INTEGER, a INTEGER, b INTEGER) AS VALUES (0, 0, 1), (0, 0, NULL);

WITH RECURSIVE rec AS (
  SELECT * FROM t
  UNION
  SELECT CAST(0 AS INTEGER) AS q, t.b, rec.a
  FROM rec
  CROSS JOIN t
)
SELECT *
FROM rec;

-- planfuzz data: {"sql":"8b44f8afb8b3de81","sum":"88180d8728106ca4","data":{"case":{"query":{"recursive":{"anchor":{"scan":{"cols":[{"id":3,"name":"p","type":"INTEGER"},{"id":1,"name":"a","type":"INTEGER"},{"id":2,"name":"b","type":"INTEGER"}],"sources":["p","a","b"],"table":"t"}},"cols":[{"id":4,"name":"p","type":"INTEGER"},{"id":5,"name":"a","type":"INTEGER"},{"id":6,"name":"b","type":"INTEGER"}],"id":1,"name":"rec","step":{"project":{"input":{"join":{"kind":"cross","left":{"cte_ref":{"cols":[{"id":7,"name":"p","type":"INTEGER"},{"id":8,"name":"a","type":"INTEGER"},{"id":9,"name":"b","type":"INTEGER"}],"id":1}},"right":{"scan":{"cols":[{"id":11,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"t"}}}},"items":[{"col":{"id":15,"name":"q","type":"INTEGER"},"expr":{"op":"literal","type":"INTEGER","value":0}},{"col":{"id":13,"name":"b","type":"INTEGER"},"expr":{"id":11,"name":"b","op":"column","type":"INTEGER"}},{"col":{"id":14,"name":"b","type":"INTEGER"},"expr":{"id":8,"name":"a","op":"column","type":"INTEGER"}}]}}}},"tables":[{"columns":[{"name":"p","type":"INTEGER"},{"name":"a","type":"INTEGER"},{"name":"b","type":"INTEGER"}],"name":"t","rows":[[0,0,1],[0,0,null]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[0,0,1],[0,0,null],[0,1,0],[0,null,0],[0,1,1],[0,1,null],[0,null,1],[0,null,null]],"actual":[[0,0,1],[0,0,null],[0,1,0],[0,null,0],[0,1,1],[0,null,1],[0,1,null]]}}

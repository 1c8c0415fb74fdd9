-- planfuzz case, format 1
-- id: 3d58a26f9d
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is missing
-- blame: eliminate_join, extract_equijoin_predicate
-- seed: 25
-- index: 278
-- expected: 2 rows
--   (0)
--   (0)
-- actual: 1 row
--   (0)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE u (a INTEGER, UNIQUE (a)) AS VALUES (0);

SELECT u.a
FROM u
JOIN (
  SELECT a, unnest([CAST(0 AS INTEGER), CAST(0 AS INTEGER)]) AS z
  FROM u
) AS q1 ON u.a = q1.a;

-- planfuzz data: {"sql":"5184069f23f08202","sum":"da07b00a0702f5ec","data":{"case":{"query":{"project":{"input":{"join":{"kind":"inner","left":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"u"}},"on":{"args":[{"id":1,"name":"a","op":"column","type":"INTEGER"},{"id":4,"name":"a","op":"column","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},"right":{"unnest":{"col":{"id":10,"name":"z","type":"INTEGER"},"input":{"scan":{"cols":[{"id":4,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"u"}},"list":{"args":[{"op":"literal","type":"INTEGER","value":0},{"op":"literal","type":"INTEGER","value":0}],"op":"list","type":"INTEGER[]"}}}}},"items":[{"col":{"id":1,"name":"a","type":"INTEGER"},"expr":{"id":1,"name":"a","op":"column","type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"keys":[{"columns":["a"],"source":"unique"}],"name":"u","rows":[[0]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[0],[0]],"actual":[[0]]}}

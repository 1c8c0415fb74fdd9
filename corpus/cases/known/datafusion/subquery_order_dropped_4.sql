-- planfuzz case, format 1
-- id: 7710f09223
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: reference-disagreement
-- reason: 2 rows are missing and 2 rows are extra, in the unoptimized run alone
-- blame: push_down_limit
-- seed: 25
-- index: 1659
-- expected: 2 rows
--   (1, 0)
--   (0, 0)
-- actual: 2 rows
--   (1, 1)
--   (0, 1)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE u (a INTEGER, c INTEGER) AS VALUES (1, 1), (0, 0);

SELECT u.a, q1.a AS a_2
FROM u
CROSS JOIN (SELECT a FROM u ORDER BY c NULLS LAST LIMIT 1) AS q1;

-- planfuzz data: {"sql":"29dccd85de5890c1","sum":"572a8d859b0574f7","data":{"case":{"query":{"join":{"kind":"cross","left":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"u"}},"right":{"project":{"input":{"limit":{"count":1,"input":{"scan":{"cols":[{"id":4,"name":"a","type":"INTEGER"},{"id":6,"name":"c","type":"INTEGER"}],"sources":["a","c"],"table":"u"}},"order":[{"expr":{"id":6,"name":"c","op":"column","type":"INTEGER"}}]}},"items":[{"col":{"id":4,"name":"a","type":"INTEGER"},"expr":{"id":4,"name":"a","op":"column","type":"INTEGER"}}]}}}},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"c","type":"INTEGER"}],"name":"u","rows":[[1,1],[0,0]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[1,0],[0,0]],"actual":[[1,1],[0,1]]}}

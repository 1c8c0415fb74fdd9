-- planfuzz case, format 1
-- id: 3c9a692ecd
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is missing and 1 row is extra
-- blame: optimize_projections
-- seed: 32
-- index: 490
-- expected: 1 row
--   (0)
-- actual: 1 row
--   (1)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE u (a INTEGER, b INTEGER) AS VALUES (0, 0), (1, 0), (0, 1);

SELECT b
FROM (SELECT * FROM u ORDER BY a NULLS LAST OFFSET 2) AS q1
WHERE EXISTS (SELECT a FROM u);

-- planfuzz data: {"sql":"26c21b9731049088","sum":"d1748f2b04073846","data":{"case":{"query":{"project":{"input":{"filter":{"cond":{"op":"exists","query":{"scan":{"cols":[{"id":12,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"u"}},"type":"BOOLEAN"},"input":{"limit":{"count":-1,"input":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"},{"id":2,"name":"b","type":"INTEGER"}],"sources":["a","b"],"table":"u"}},"offset":2,"order":[{"expr":{"id":1,"name":"a","op":"column","type":"INTEGER"}}]}}}},"items":[{"col":{"id":2,"name":"b","type":"INTEGER"},"expr":{"id":2,"name":"b","op":"column","type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"INTEGER"}],"name":"u","rows":[[0,0],[1,0],[0,1]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[0]],"actual":[[1]]}}

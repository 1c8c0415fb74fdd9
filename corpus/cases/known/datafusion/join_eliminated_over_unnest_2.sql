-- planfuzz case, format 1
-- id: cf062d536e
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is missing
-- blame: eliminate_join, extract_equijoin_predicate
-- seed: 25
-- index: 1691
-- expected: 2 rows
--   (0)
--   (0)
-- actual: 1 row
--   (0)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t (a INTEGER) AS VALUES (0);

SELECT t.a
FROM t
JOIN (
  SELECT a, unnest([CAST(0 AS INTEGER), CAST(0 AS INTEGER)]) AS y
  FROM (SELECT DISTINCT a FROM t) AS q1
) AS q1 ON t.a = q1.a;

-- planfuzz data: {"sql":"8aab5ffe1032b483","sum":"afe160ce5d129eff","data":{"case":{"query":{"project":{"input":{"join":{"kind":"inner","left":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}},"on":{"args":[{"id":1,"name":"a","op":"column","type":"INTEGER"},{"id":4,"name":"a","op":"column","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},"right":{"unnest":{"col":{"id":9,"name":"y","type":"INTEGER"},"input":{"distinct":{"input":{"scan":{"cols":[{"id":4,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}}}},"list":{"args":[{"op":"literal","type":"INTEGER","value":0},{"op":"literal","type":"INTEGER","value":0}],"op":"list","type":"INTEGER[]"}}}}},"items":[{"col":{"id":1,"name":"a","type":"INTEGER"},"expr":{"id":1,"name":"a","op":"column","type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"name":"t","rows":[[0]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[0],[0]],"actual":[[0]]}}

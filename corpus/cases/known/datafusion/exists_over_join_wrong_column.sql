-- planfuzz case, format 1
-- id: 261d62f32a
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is missing
-- suspects: decorrelate_predicate_subquery, OutputRequirements, ProjectionPushdown
-- seed: 25
-- index: 2049
-- expected: 1 row
--   (1)
-- actual: no rows

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t (a INTEGER) AS VALUES (0);
CREATE TABLE u (a INTEGER) AS VALUES (1);

SELECT a
FROM u
WHERE EXISTS (
  SELECT t.a, u_2.a AS a_2
  FROM t
  CROSS JOIN u AS u_2
  WHERE u_2.a = u.a
);

-- planfuzz data: {"sql":"8be497962fc9921f","sum":"bb5ccd6ac5fb84e9","data":{"case":{"query":{"filter":{"cond":{"op":"exists","query":{"filter":{"cond":{"args":[{"id":5,"name":"a","op":"column","type":"INTEGER"},{"id":2,"name":"a","op":"column","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},"input":{"join":{"kind":"cross","left":{"scan":{"cols":[{"id":3,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}},"right":{"scan":{"cols":[{"id":5,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"u"}}}}}},"type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":2,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"u"}}}},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"name":"t","rows":[[0]]},{"columns":[{"name":"a","type":"INTEGER"}],"name":"u","rows":[[1]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[1]]}}

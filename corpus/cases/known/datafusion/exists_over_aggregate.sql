-- planfuzz case, format 1
-- id: 22c8177792
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is missing
-- suspects: decorrelate_predicate_subquery, OutputRequirements, CombinePartialFinalAggregate, ProjectionPushdown
-- seed: 25
-- index: 1037
-- expected: 1 row
--   (0)
-- actual: no rows

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t (a INTEGER) AS VALUES (0);

SELECT a
FROM t
WHERE EXISTS (
  SELECT count(*) AS m
  FROM t AS t_2
  WHERE t_2.a = t.a AND CAST(NULL AS BOOLEAN)
);

-- planfuzz data: {"sql":"9da186084ab344e3","sum":"8de3fb1024b015ba","data":{"case":{"query":{"filter":{"cond":{"op":"exists","query":{"aggregate":{"aggs":[{"col":{"id":12,"name":"m","type":"BIGINT"},"func":"count"}],"input":{"filter":{"cond":{"args":[{"args":[{"id":10,"name":"a","op":"column","type":"INTEGER"},{"id":1,"name":"a","op":"column","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},{"op":"literal","type":"BOOLEAN"}],"op":"and","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":10,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}}}}}},"type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}}}},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"name":"t","rows":[[0]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[0]]}}

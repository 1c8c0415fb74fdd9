-- planfuzz case, format 1
-- id: 8a4670655d
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is missing and 1 row is extra
-- suspects: OutputRequirements, CombinePartialFinalAggregate
-- seed: 1
-- index: 129
-- expected: 1 row
--   (1, 1)
-- actual: 1 row
--   (1, 0)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE v (a INTEGER) AS VALUES (0);

SELECT
  count(CAST(0 AS INTEGER) + CAST(0 AS INTEGER)) AS z,
  count(a ORDER BY (CAST(NULL AS STRUCT<x BIGINT, y BIGINT>))['x'] NULLS LAST) AS k
FROM v;

-- planfuzz data: {"sql":"3c67dead01924313","sum":"ea8094a817350126","data":{"case":{"query":{"aggregate":{"aggs":[{"args":[{"args":[{"op":"literal","type":"INTEGER","value":0},{"op":"literal","type":"INTEGER","value":0}],"op":"+","type":"INTEGER"}],"col":{"id":10,"name":"z","type":"BIGINT"},"func":"count"},{"args":[{"id":3,"name":"a","op":"column","type":"INTEGER"}],"col":{"id":11,"name":"k","type":"BIGINT"},"func":"count","order":[{"expr":{"args":[{"op":"literal","type":"STRUCT(\"x\" BIGINT, \"y\" BIGINT)"}],"name":"x","op":"field","type":"BIGINT"}}]}],"input":{"scan":{"cols":[{"id":3,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"v"}}}},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"name":"v","rows":[[0]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[1,1]],"actual":[[1,0]]}}

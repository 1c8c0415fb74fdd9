-- known: grouped_min_nan
-- planfuzz case, format 1
-- id: 3cc7f5d286
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is missing and 1 row is extra
-- suspects: OutputRequirements, CombinePartialFinalAggregate, ProjectionPushdown
-- step is: outside the optimizer
-- needs: a NaN, a call of max, an aggregation
-- seed: 264
-- index: 997
-- expected: 1 row
--   (0, nan)
-- actual: 1 row
--   (0, 0.0)

CREATE TABLE t (b DOUBLE) AS VALUES (CAST('NaN' AS DOUBLE)), (0.0);

SELECT x, max(b)
FROM (SELECT b, 0 AS x FROM t) AS q1
GROUP BY x;

-- planfuzz data: {"sql":"7daf6cf58ab1fabd","sum":"5cf13e7bde0fa4d6","data":{"case":{"query":{"aggregate":{"aggs":[{"args":[{"id":6,"name":"b","op":"column","type":"DOUBLE"}],"col":{"id":10,"name":"z","type":"DOUBLE"},"func":"max"}],"input":{"scan":{"cols":[{"id":6,"name":"b","type":"DOUBLE"}],"sources":["b"],"table":"t"}},"keys":[{"col":{"id":9,"name":"d","type":"INTEGER"},"expr":{"op":"literal","type":"INTEGER","value":0}}]}},"tables":[{"columns":[{"name":"b","type":"DOUBLE"}],"name":"t","rows":[[{"double":"nan"}],[{"double":"0.0"}]]}]},"expected":[[0,{"double":"nan"}]],"actual":[[0,{"double":"0.0"}]],"dialect":[{"plain_literals":true},{"alias_computed":false}]}}

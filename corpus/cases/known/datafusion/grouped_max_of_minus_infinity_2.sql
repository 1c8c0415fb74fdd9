-- known: grouped_max_of_minus_infinity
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
-- needs: an aggregation, an infinity
-- seed: 264
-- index: 4660
-- expected: 1 row
--   (0, inf)
-- actual: 1 row
--   (0, 1.7976931348623157e+308)

CREATE TABLE u (c DOUBLE) AS VALUES (CAST('Infinity' AS DOUBLE));

SELECT x, min(c)
FROM (SELECT c, 0 AS x FROM u) AS q1
GROUP BY x;

-- planfuzz data: {"sql":"24389c2e3b617e71","sum":"ef8fbae44b6e3f4b","data":{"case":{"query":{"aggregate":{"aggs":[{"args":[{"id":3,"name":"c","op":"column","type":"DOUBLE"}],"col":{"id":5,"name":"r","type":"DOUBLE"},"func":"min"}],"input":{"scan":{"cols":[{"id":3,"name":"c","type":"DOUBLE"}],"sources":["c"],"table":"u"}},"keys":[{"col":{"id":4,"name":"a","type":"INTEGER"},"expr":{"op":"literal","type":"INTEGER","value":0}}]}},"tables":[{"columns":[{"name":"c","type":"DOUBLE"}],"name":"u","rows":[[{"double":"inf"}]]}]},"expected":[[0,{"double":"inf"}]],"actual":[[0,{"double":"1.7976931348623157e+308"}]],"dialect":[{"plain_literals":true},{"alias_computed":false}]}}

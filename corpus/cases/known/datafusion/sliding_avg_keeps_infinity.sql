-- known: sliding_avg_keeps_infinity
-- planfuzz case, format 1
-- id: 941e572f7e
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: none of the 3 legal answers; against the nearest, 1 row is missing and 1 row is extra
-- suspects: OutputRequirements, ProjectionPushdown
-- step is: outside the optimizer
-- needs: a call of avg, a window function, a window frame
-- seed: 55
-- index: 541
-- expected: 4 rows, one of several legal answers
--   (-inf, -inf)
--   (0.0, -inf)
--   (0.0, -inf)
--   (0.0, 0.0)
-- actual: 4 rows
--   (-inf, -inf)
--   (0.0, -inf)
--   (0.0, -inf)
--   (0.0, nan)

CREATE TABLE t (b DOUBLE) AS VALUES (CAST('-Infinity' AS DOUBLE)), (0.0), (0.0), (0.0);

SELECT b, avg(b) OVER (ROWS BETWEEN 2 PRECEDING AND CURRENT ROW)
FROM t;

-- planfuzz data: {"sql":"162fe38fe0608eb7","sum":"1337012696cc5724","data":{"case":{"query":{"window":{"aggs":[{"args":[{"id":2,"name":"b","op":"column","type":"DOUBLE"}],"col":{"id":5,"name":"r","type":"DOUBLE"},"frame":{"start":-2,"unit":"ROWS"},"func":"avg"}],"input":{"scan":{"cols":[{"id":2,"name":"b","type":"DOUBLE"}],"sources":["b"],"table":"t"}}}},"tables":[{"columns":[{"name":"b","type":"DOUBLE"}],"name":"t","rows":[[{"double":"-inf"}],[{"double":"0.0"}],[{"double":"0.0"}],[{"double":"0.0"}]]}]},"expected":[[{"double":"-inf"},{"double":"-inf"}],[{"double":"0.0"},{"double":"-inf"}],[{"double":"0.0"},{"double":"-inf"}],[{"double":"0.0"},{"double":"0.0"}]],"actual":[[{"double":"-inf"},{"double":"-inf"}],[{"double":"0.0"},{"double":"-inf"}],[{"double":"0.0"},{"double":"-inf"}],[{"double":"0.0"},{"double":"nan"}]],"open":true,"dialect":{"alias_computed":false}}}

-- known: in_list_signed_zero
-- planfuzz case, format 1
-- id: 33d3e93471
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is missing
-- suspects: OutputRequirements, ProjectionPushdown
-- step is: outside the optimizer
-- needs: values that are equal but not identical, an IN list, a filter
-- seed: 252
-- index: 3436
-- expected: 1 row
--   (0)
-- actual: no rows

CREATE TABLE u (a INTEGER) AS VALUES (0);

SELECT a FROM u WHERE CAST('-0.0' AS DOUBLE) IN (0.0);

-- planfuzz data: {"sql":"12f3fb733e1fece8","sum":"89aa4bdaca9e9669","data":{"case":{"query":{"filter":{"cond":{"args":[{"op":"literal","type":"DOUBLE","value":{"double":"-0.0"}},{"op":"literal","type":"DOUBLE","value":{"double":"0.0"}}],"op":"in","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"u"}}}},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"name":"u","rows":[[0]]}]},"expected":[[0]]}}

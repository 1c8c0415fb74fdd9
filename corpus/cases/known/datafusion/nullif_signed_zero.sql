-- known: nullif_signed_zero
-- planfuzz case, format 1
-- id: 32559fb83f
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is missing and 1 row is extra
-- suspects: OutputRequirements
-- step is: outside the optimizer
-- needs: values that are equal but not identical, CASE or COALESCE
-- seed: 65
-- index: 4470
-- expected: 1 row
--   (NULL)
-- actual: 1 row
--   (-0.0)

CREATE TABLE t (x DOUBLE) AS VALUES (CAST('-0.0' AS DOUBLE));

SELECT nullif(x, 0.0) FROM t;

-- planfuzz data: {"sql":"0c612dd3c767e4d8","sum":"7d7d5d60d3a042bb","data":{"case":{"query":{"project":{"input":{"scan":{"cols":[{"id":14,"name":"x","type":"DOUBLE"}],"sources":["x"],"table":"t"}},"items":[{"col":{"id":13,"name":"n","type":"DOUBLE"},"expr":{"args":[{"id":14,"name":"x","op":"column","type":"DOUBLE"},{"op":"literal","type":"DOUBLE","value":{"double":"0.0"}}],"op":"nullif","type":"DOUBLE"}}]}},"tables":[{"columns":[{"name":"x","type":"DOUBLE"}],"name":"t","rows":[[{"double":"-0.0"}]]}]},"expected":[[null]],"actual":[[{"double":"-0.0"}]],"dialect":{"alias_computed":false}}}

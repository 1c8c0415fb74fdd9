-- planfuzz case, format 1
-- id: fdf6cdca46
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: wrong-result
-- reason: 1 row is missing
-- blame: expression_rewriter, filter_pushdown, statistics_propagation
-- seed: 23
-- index: 37258
-- expected: 1 row
--   (NULL)
-- actual: no rows

CREATE TABLE v (a INTEGER);
INSERT INTO v VALUES (NULL);

SELECT a FROM v WHERE CASE WHEN a = 0 THEN a ELSE 0 END IN (0);

-- planfuzz data: {"sql":"8f40622319260386","sum":"b3b0b710e2e54d66","data":{"case":{"query":{"filter":{"cond":{"args":[{"args":[{"args":[{"id":5,"name":"a","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":0}],"op":"=","type":"BOOLEAN"},{"id":5,"name":"a","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":0}],"op":"case","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":0}],"op":"in","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":5,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"v"}}}},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"name":"v","rows":[[null]]}]},"expected":[[null]]}}

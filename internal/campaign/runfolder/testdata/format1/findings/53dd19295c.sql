-- planfuzz case, format 1
-- id: 53dd19295c
-- target: builtin
-- version: 0.1.0
-- dialect: duckdb
-- verdict: wrong-result
-- reason: 1 row is extra
-- blame: push_filter_below_sort
-- faults: push_filter_below_sort/no_limit
-- seed: 1
-- index: 752
-- expected: no rows
-- actual: 1 row
--   (0)

CREATE TABLE t (c INTEGER);
INSERT INTO t VALUES (1), (0);

SELECT c
FROM (SELECT c FROM t ORDER BY c DESC NULLS LAST LIMIT 1) AS q1
WHERE c = 0;

-- planfuzz data: {"sql":"d06bc0a7951c0977","sum":"457e96292407130b","data":{"case":{"query":{"filter":{"cond":{"args":[{"id":3,"name":"c","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":0}],"op":"=","type":"BOOLEAN"},"input":{"limit":{"count":1,"input":{"scan":{"cols":[{"id":3,"name":"c","type":"INTEGER"}],"sources":["c"],"table":"t"}},"order":[{"desc":true,"expr":{"id":3,"name":"c","op":"column","type":"INTEGER"}}]}}}},"tables":[{"columns":[{"name":"c","type":"INTEGER"}],"name":"t","rows":[[1],[0]]}]},"actual":[[0]]}}

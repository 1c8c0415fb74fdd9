-- planfuzz case, format 1
-- id: 9004fc2e2e
-- target: builtin
-- version: 0.1.0
-- dialect: duckdb
-- verdict: reference-disagreement
-- reason: the rewrite is right, but not the executor's answer to it: the engine crashed
-- seed: 1
-- index: 5141
-- error: INTERNAL Error: Attempted to dereference unique_ptr that is NULL!
-- expected: 1 row
--   (false)

CREATE TABLE t (a INTEGER, b INTEGER);
INSERT INTO t VALUES (1, 0);

SELECT random() IS NULL
FROM t
ASOF JOIN t AS t_2 ON t.a = t_2.a AND t.b < t_2.a;

-- planfuzz data: {"sql":"ea6faa290266dc9f","sum":"4655025683ac070f","data":{"case":{"query":{"project":{"input":{"as_of_join":{"left":{"scan":{"cols":[{"id":7,"name":"a","type":"INTEGER"},{"id":8,"name":"b","type":"INTEGER"}],"sources":["a","b"],"table":"t"}},"nearest":{"args":[{"id":8,"name":"b","op":"column","type":"INTEGER"},{"id":5,"name":"a","op":"column","type":"INTEGER"}],"op":"\u003c","type":"BOOLEAN"},"on":{"args":[{"id":7,"name":"a","op":"column","type":"INTEGER"},{"id":5,"name":"a","op":"column","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},"right":{"scan":{"cols":[{"id":5,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}}}},"items":[{"col":{"id":9,"name":"y","type":"BOOLEAN"},"expr":{"args":[{"op":"random","type":"DOUBLE"}],"op":"is_null","type":"BOOLEAN"}}]}},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"INTEGER"}],"name":"t","rows":[[1,0]]}]},"expected":[[false]]}}

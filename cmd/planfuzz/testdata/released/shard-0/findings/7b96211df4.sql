-- planfuzz case, format 1
-- id: 7b96211df4
-- target: builtin
-- version: 0.1.0
-- dialect: duckdb
-- verdict: wrong-result
-- reason: 1 row is extra
-- blame: push_filter_into_join
-- faults: push_filter_into_join/not_padded
-- seed: 1
-- index: 2
-- expected: no rows
-- actual: 1 row
--   (0, NULL)

CREATE TABLE t (c INTEGER);
INSERT INTO t VALUES (0);

SELECT t.c, t_2.c
FROM t
LEFT JOIN t AS t_2 ON TRUE
WHERE t_2.c IS NULL;

-- planfuzz data: {"sql":"80d0ce54fb10b95e","sum":"95c1fc1d34ff7f32","data":{"case":{"query":{"filter":{"cond":{"args":[{"id":1,"name":"a","op":"column","type":"INTEGER"}],"op":"is_null","type":"BOOLEAN"},"input":{"join":{"kind":"left","left":{"scan":{"cols":[{"id":6,"name":"c","type":"INTEGER"}],"sources":["c"],"table":"t"}},"on":{"op":"literal","type":"BOOLEAN","value":true},"right":{"scan":{"cols":[{"id":1,"name":"c","type":"INTEGER"}],"sources":["c"],"table":"t"}}}}}},"tables":[{"columns":[{"name":"c","type":"INTEGER"}],"name":"t","rows":[[0]]}]},"actual":[[0,null]]}}

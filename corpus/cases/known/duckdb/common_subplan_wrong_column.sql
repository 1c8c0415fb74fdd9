-- planfuzz case, format 1
-- id: 3bd8c4015f
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: wrong-result
-- reason: 1 row is missing and 1 row is extra
-- blame: column_lifetime, common_subplan, join_order
-- seed: 23
-- index: 34979
-- expected: 4 rows
--   (0, 0)
--   (1, 0)
--   (0, 0)
--   (0, 0)
-- actual: 4 rows
--   (0, 0)
--   (0, 0)
--   (0, 0)
--   (0, 0)

CREATE TABLE t (a INTEGER, b INTEGER, c INTEGER);
INSERT INTO t VALUES (0, 0, 0), (0, 0, 1);

SELECT t_2.c, t.a FROM t JOIN t AS t_2 ON t.c = t_2.b
UNION ALL
SELECT 0, 0 FROM t JOIN t AS t_2 ON t.c = t_2.b;

-- planfuzz data: {"sql":"0189b2b538459b99","sum":"cca36b68b4ccd0e2","data":{"case":{"query":{"set_op":{"all":true,"cols":[{"id":15,"name":"c","type":"INTEGER"},{"id":16,"name":"a","type":"INTEGER"}],"kind":"union","left":{"project":{"input":{"join":{"kind":"inner","left":{"scan":{"cols":[{"id":4,"name":"a","type":"INTEGER"},{"id":6,"name":"c","type":"INTEGER"}],"sources":["a","c"],"table":"t"}},"on":{"args":[{"id":6,"name":"c","op":"column","type":"INTEGER"},{"id":2,"name":"b","op":"column","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},"right":{"scan":{"cols":[{"id":2,"name":"b","type":"INTEGER"},{"id":3,"name":"c","type":"INTEGER"}],"sources":["b","c"],"table":"t"}}}},"items":[{"col":{"id":3,"name":"c","type":"INTEGER"},"expr":{"id":3,"name":"c","op":"column","type":"INTEGER"}},{"col":{"id":4,"name":"a","type":"INTEGER"},"expr":{"id":4,"name":"a","op":"column","type":"INTEGER"}}]}},"right":{"project":{"input":{"join":{"kind":"inner","left":{"scan":{"cols":[{"id":9,"name":"c","type":"INTEGER"}],"sources":["c"],"table":"t"}},"on":{"args":[{"id":9,"name":"c","op":"column","type":"INTEGER"},{"id":11,"name":"b","op":"column","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},"right":{"scan":{"cols":[{"id":11,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"t"}}}},"items":[{"col":{"id":13,"name":"c","type":"INTEGER"},"expr":{"op":"literal","type":"INTEGER","value":0}},{"col":{"id":14,"name":"a","type":"INTEGER"},"expr":{"op":"literal","type":"INTEGER","value":0}}]}}}},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"INTEGER"},{"name":"c","type":"INTEGER"}],"name":"t","rows":[[0,0,0],[0,0,1]]}]},"expected":[[0,0],[1,0],[0,0],[0,0]],"actual":[[0,0],[0,0],[0,0],[0,0]]}}

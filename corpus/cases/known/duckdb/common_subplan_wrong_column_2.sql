-- planfuzz case, format 1
-- id: 4b22c24371
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: wrong-result
-- reason: 2 rows are missing
-- blame: column_lifetime, common_subplan, join_order
-- seed: 26
-- index: 3028
-- expected: 4 rows
--   (0)
--   (0)
--   (0)
--   (0)
-- actual: 2 rows
--   (0)
--   (0)

CREATE TABLE t (a INTEGER, b INTEGER, c INTEGER);
INSERT INTO t VALUES (0, 1, 0), (0, 0, 1);

SELECT t.a
FROM t
JOIN t AS t_2 ON t.a = t_2.a AND (t_2.c, t_2.a) NOT IN (SELECT a, b FROM t)
JOIN (
  t AS t_3
  JOIN t AS t_4 ON t_3.a = t_4.a AND (t_4.c, t_4.a) NOT IN (SELECT a, b FROM t)
) ON (t.b = t_4.b) = (t.b = 0);

-- planfuzz data: {"sql":"e1a02bdeb4e843f9","sum":"d8016d32a8b6c2cc","data":{"case":{"query":{"project":{"input":{"join":{"kind":"inner","left":{"join":{"kind":"inner","left":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"},{"id":2,"name":"b","type":"INTEGER"}],"sources":["a","b"],"table":"t"}},"on":{"args":[{"args":[{"id":1,"name":"a","op":"column","type":"INTEGER"},{"id":4,"name":"a","op":"column","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},{"args":[{"args":[{"id":6,"name":"c","op":"column","type":"INTEGER"},{"id":4,"name":"a","op":"column","type":"INTEGER"}],"name":"=","op":"any","query":{"scan":{"cols":[{"id":7,"name":"a","type":"INTEGER"},{"id":8,"name":"b","type":"INTEGER"}],"sources":["a","b"],"table":"t"}},"type":"BOOLEAN"}],"op":"not","type":"BOOLEAN"}],"op":"and","type":"BOOLEAN"},"right":{"scan":{"cols":[{"id":4,"name":"a","type":"INTEGER"},{"id":6,"name":"c","type":"INTEGER"}],"sources":["a","c"],"table":"t"}}}},"on":{"args":[{"args":[{"id":2,"name":"b","op":"column","type":"INTEGER"},{"id":16,"name":"b","op":"column","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},{"args":[{"id":2,"name":"b","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":0}],"op":"=","type":"BOOLEAN"}],"op":"=","type":"BOOLEAN"},"right":{"join":{"kind":"inner","left":{"scan":{"cols":[{"id":12,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}},"on":{"args":[{"args":[{"id":12,"name":"a","op":"column","type":"INTEGER"},{"id":15,"name":"a","op":"column","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},{"args":[{"args":[{"id":17,"name":"c","op":"column","type":"INTEGER"},{"id":15,"name":"a","op":"column","type":"INTEGER"}],"name":"=","op":"any","query":{"scan":{"cols":[{"id":20,"name":"a","type":"INTEGER"},{"id":21,"name":"b","type":"INTEGER"}],"sources":["a","b"],"table":"t"}},"type":"BOOLEAN"}],"op":"not","type":"BOOLEAN"}],"op":"and","type":"BOOLEAN"},"right":{"scan":{"cols":[{"id":15,"name":"a","type":"INTEGER"},{"id":16,"name":"b","type":"INTEGER"},{"id":17,"name":"c","type":"INTEGER"}],"sources":["a","b","c"],"table":"t"}}}}}},"items":[{"col":{"id":1,"name":"a","type":"INTEGER"},"expr":{"id":1,"name":"a","op":"column","type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"INTEGER"},{"name":"c","type":"INTEGER"}],"name":"t","rows":[[0,1,0],[0,0,1]]}]},"expected":[[0],[0],[0],[0]],"actual":[[0],[0]]}}

-- planfuzz case, format 1
-- id: fa678de0b2
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: crash
-- reason: the engine crashed
-- seed: 23
-- index: 384
-- error: INTERNAL Error: Vector::Reference used on vector of different type (source INTEGER referenced BOOLEAN)
-- expected: 1 row
--   (0, NULL, 0)

CREATE TABLE t (a INTEGER);
INSERT INTO t VALUES (0);
CREATE TABLE u (a INTEGER);

SELECT t.a, t_2.a, t_3.a
FROM t
LEFT JOIN t AS t_2 ON EXISTS (SELECT a FROM u)
JOIN t AS t_3 ON t_2.a IS DISTINCT FROM t_3.a;

-- planfuzz data: {"sql":"b75f0bf6507c52e3","sum":"2678631d8380bb21","data":{"case":{"query":{"join":{"kind":"inner","left":{"join":{"kind":"left","left":{"scan":{"cols":[{"id":5,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}},"on":{"op":"exists","query":{"scan":{"cols":[{"id":11,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"u"}},"type":"BOOLEAN"},"right":{"scan":{"cols":[{"id":8,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}}}},"on":{"args":[{"id":8,"name":"a","op":"column","type":"INTEGER"},{"id":13,"name":"a","op":"column","type":"INTEGER"}],"op":"is_distinct","type":"BOOLEAN"},"right":{"scan":{"cols":[{"id":13,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}}}},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"name":"t","rows":[[0]]},{"columns":[{"name":"a","type":"INTEGER"}],"name":"u"}]},"expected":[[0,null,0]]}}

-- planfuzz case, format 1
-- id: b1794ca86c
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: crash
-- reason: the engine crashed
-- seed: 41
-- index: 30573
-- error: INTERNAL Error: Vector::Reference used on vector of different type (source INTEGER referenced BOOLEAN)
-- expected: 1 row
--   (1, NULL, 0)

CREATE TABLE u (a INTEGER);
INSERT INTO u VALUES (1), (0);
CREATE TABLE t1 (n BOOLEAN);

SELECT u.a, u_2.a, u_3.a
FROM u
LEFT JOIN u AS u_2 ON (SELECT n FROM t1)
JOIN u AS u_3 ON u_3.a < u.a;

-- planfuzz data: {"sql":"b35572684eed9186","sum":"8703e50bc077dd99","data":{"case":{"query":{"join":{"kind":"inner","left":{"join":{"kind":"left","left":{"scan":{"cols":[{"id":7,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"u"}},"on":{"op":"scalar","query":{"scan":{"cols":[{"id":13,"name":"n","type":"BOOLEAN"}],"sources":["n"],"table":"t1"}},"type":"BOOLEAN"},"right":{"scan":{"cols":[{"id":6,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"u"}}}},"on":{"args":[{"id":1,"name":"a","op":"column","type":"INTEGER"},{"id":7,"name":"a","op":"column","type":"INTEGER"}],"op":"\u003c","type":"BOOLEAN"},"right":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"u"}}}},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"name":"u","rows":[[1],[0]]},{"columns":[{"name":"n","type":"BOOLEAN"}],"name":"t1"}]},"expected":[[1,null,0]]}}

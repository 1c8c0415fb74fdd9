-- planfuzz case, format 1
-- id: 992f5e602b
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: wrong-result
-- reason: 1 row is extra
-- blame: build_side_probe_side, projection_pullup, statistics_propagation
-- seed: 26
-- index: 9469
-- expected: 2 rows
--   (0, 0)
--   (0, 0)
-- actual: 3 rows
--   (0, 0)
--   (0, 0)
--   (0, 0)

CREATE TABLE t (c INTEGER);
INSERT INTO t VALUES (0);
CREATE TABLE u (b INTEGER);
INSERT INTO u VALUES (0), (0), (0);

SELECT q1.s, u.b
FROM (SELECT min(c) AS s FROM t) AS q1
JOIN u ON (u.b = 0) = (q1.s = 0)
LIMIT 2;

-- planfuzz data: {"sql":"4ffb5f58a06a4986","sum":"af919f52127b5564","data":{"case":{"query":{"limit":{"count":2,"input":{"join":{"kind":"inner","left":{"aggregate":{"aggs":[{"args":[{"id":5,"name":"c","op":"column","type":"INTEGER"}],"col":{"id":6,"name":"s","type":"INTEGER"},"func":"min"}],"input":{"scan":{"cols":[{"id":5,"name":"c","type":"INTEGER"}],"sources":["c"],"table":"t"}}}},"on":{"args":[{"args":[{"id":2,"name":"b","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":0}],"op":"=","type":"BOOLEAN"},{"args":[{"id":6,"name":"s","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":0}],"op":"=","type":"BOOLEAN"}],"op":"=","type":"BOOLEAN"},"right":{"scan":{"cols":[{"id":2,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"u"}}}}}},"tables":[{"columns":[{"name":"c","type":"INTEGER"}],"name":"t","rows":[[0]]},{"columns":[{"name":"b","type":"INTEGER"}],"name":"u","rows":[[0],[0],[0]]}]},"expected":[[0,0],[0,0]],"actual":[[0,0],[0,0],[0,0]]}}

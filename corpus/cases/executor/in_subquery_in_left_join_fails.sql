-- planfuzz case, format 1
-- id: 3d3c67a271
-- target: builtin
-- version: 0.1.0
-- dialect: duckdb
-- verdict: reference-disagreement
-- reason: the rewrite is right, but not the executor's answer to it: the engine crashed
-- seed: 2
-- index: 2389
-- error: INTERNAL Error: Attempted to access index 3 within vector of size 3
-- expected: 3 rows
--   (3)
--   (3)
--   (3)

CREATE TABLE u (a INTEGER);
INSERT INTO u VALUES (10), (1), (2);
CREATE TABLE v (a INTEGER);
INSERT INTO v VALUES (3);
CREATE TABLE t1 (z INTEGER);
INSERT INTO t1 VALUES (0);

SELECT q1.a
FROM (
  SELECT v.a, u.a AS a_2
  FROM v
  LEFT JOIN u ON CAST(v.a AS INTEGER) IN (SELECT z FROM t1)
  WHERE TRUE
) AS q1
JOIN u ON TRUE;

-- planfuzz data: {"sql":"911c395a78784ab9","sum":"86b47a43948f8832","data":{"case":{"query":{"project":{"input":{"join":{"kind":"inner","left":{"filter":{"cond":{"op":"literal","type":"BOOLEAN","value":true},"input":{"join":{"kind":"left","left":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"v"}},"on":{"args":[{"args":[{"id":1,"name":"a","op":"column","type":"INTEGER"}],"op":"cast","type":"INTEGER"}],"name":"=","op":"any","query":{"scan":{"cols":[{"id":10,"name":"z","type":"INTEGER"}],"sources":["z"],"table":"t1"}},"type":"BOOLEAN"},"right":{"scan":{"cols":[{"id":5,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"u"}}}}}},"on":{"op":"literal","type":"BOOLEAN","value":true},"right":{"scan":{"cols":[{"id":11,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"u"}}}},"items":[{"col":{"id":1,"name":"a","type":"INTEGER"},"expr":{"id":1,"name":"a","op":"column","type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"name":"u","rows":[[10],[1],[2]]},{"columns":[{"name":"a","type":"INTEGER"}],"name":"v","rows":[[3]]},{"columns":[{"name":"z","type":"INTEGER"}],"name":"t1","rows":[[0]]}]},"expected":[[3],[3],[3]]}}

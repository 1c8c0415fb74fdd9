-- planfuzz case, format 1
-- id: c86566ae89
-- target: builtin
-- version: 0.1.0
-- dialect: duckdb
-- verdict: reference-disagreement
-- reason: 1 row is missing, in the unoptimized run alone
-- seed: 2
-- index: 1944
-- expected: 1 row
--   (0, 0)
-- actual: no rows

CREATE TABLE t (a INTEGER);
INSERT INTO t VALUES (1);
CREATE TABLE t1 (p INTEGER);
INSERT INTO t1 VALUES (0);

SELECT t1.p, t1_2.p
FROM t1
LEFT JOIN t1 AS t1_2 ON EXISTS (SELECT a FROM t)
SEMI JOIN t ON FALSE < (0 < t.a AND t1.p < 1);

-- planfuzz data: {"sql":"7686fa66eabbed03","sum":"1664104cb8067955","data":{"case":{"query":{"join":{"kind":"semi","left":{"join":{"kind":"left","left":{"scan":{"cols":[{"id":3,"name":"p","type":"INTEGER"}],"sources":["p"],"table":"t1"}},"on":{"op":"exists","query":{"scan":{"cols":[{"id":6,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}},"type":"BOOLEAN"},"right":{"scan":{"cols":[{"id":4,"name":"p","type":"INTEGER"}],"sources":["p"],"table":"t1"}}}},"on":{"args":[{"op":"literal","type":"BOOLEAN","value":false},{"args":[{"args":[{"op":"literal","type":"INTEGER","value":0},{"id":1,"name":"a","op":"column","type":"INTEGER"}],"op":"\u003c","type":"BOOLEAN"},{"args":[{"id":3,"name":"p","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":1}],"op":"\u003c","type":"BOOLEAN"}],"op":"and","type":"BOOLEAN"}],"op":"\u003c","type":"BOOLEAN"},"right":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}}}},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"name":"t","rows":[[1]]},{"columns":[{"name":"p","type":"INTEGER"}],"name":"t1","rows":[[0]]}]},"expected":[[0,0]]}}

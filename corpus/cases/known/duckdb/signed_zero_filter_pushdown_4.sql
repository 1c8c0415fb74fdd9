-- planfuzz case, format 1
-- id: 0a65461089
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: wrong-result
-- reason: 1 row is extra
-- blame: filter_pushdown
-- seed: 44
-- index: 15445
-- expected: no rows
-- actual: 1 row
--   ('B')

CREATE TABLE t (b VARCHAR COLLATE NOCASE);
INSERT INTO t VALUES ('B');
CREATE TABLE t1 (b VARCHAR COLLATE NOCASE);
INSERT INTO t1 VALUES ('b');

SELECT b
FROM (SELECT b FROM t EXCEPT ALL SELECT b FROM t1) AS q1
WHERE decode(encode(b)) < 'a';

-- planfuzz data: {"sql":"a1738c1596070bce","sum":"c104233e7c2824d4","data":{"case":{"query":{"filter":{"cond":{"args":[{"args":[{"id":16,"name":"b","op":"column","type":"VARCHAR COLLATE NOCASE"}],"op":"cast","type":"VARCHAR"},{"op":"literal","type":"VARCHAR","value":"a"}],"op":"\u003c","type":"BOOLEAN"},"input":{"set_op":{"all":true,"cols":[{"id":16,"name":"b","type":"VARCHAR COLLATE NOCASE"}],"kind":"except","left":{"scan":{"cols":[{"id":14,"name":"b","type":"VARCHAR COLLATE NOCASE"}],"sources":["b"],"table":"t"}},"right":{"scan":{"cols":[{"id":11,"name":"b","type":"VARCHAR COLLATE NOCASE"}],"sources":["b"],"table":"t1"}}}}}},"tables":[{"columns":[{"name":"b","type":"VARCHAR COLLATE NOCASE"}],"name":"t","rows":[["B"]]},{"columns":[{"name":"b","type":"VARCHAR COLLATE NOCASE"}],"name":"t1","rows":[["b"]]}]},"actual":[["B"]]}}

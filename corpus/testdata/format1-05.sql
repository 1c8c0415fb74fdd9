-- planfuzz case, format 1
-- target: builtin
-- expected: 3 rows
--   (10, 1, NULL, 2, NULL, NULL)
--   (NULL, 10, NULL, NULL, NULL, NULL)
--   (1, 2, 1, NULL, 2, 2)

CREATE TABLE t (a INTEGER, b INTEGER NOT NULL, c INTEGER, d INTEGER, UNIQUE (a, b));
INSERT INTO t VALUES (10, 1, NULL, 2), (NULL, 10, NULL, NULL), (1, 2, 1, NULL);
CREATE TABLE u (a INTEGER NOT NULL);
INSERT INTO u VALUES (2), (2), (2), (10), (1);

SELECT t.a, t.b, t.c, t.d, u.a, u_2.a
FROM t
ASOF LEFT JOIN (u JOIN u AS u_2 ON u.a = u_2.a) ON t.a < u_2.a;

-- planfuzz data: {"sql":"70b4f7a9c0d1d138","sum":"62c0e774899b982e","data":{"case":{"query":{"as_of_join":{"left":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"},{"id":2,"name":"b","type":"INTEGER"},{"id":3,"name":"c","type":"INTEGER"},{"id":4,"name":"d","type":"INTEGER"}],"sources":["a","b","c","d"],"table":"t"}},"nearest":{"args":[{"id":1,"name":"a","op":"column","type":"INTEGER"},{"id":6,"name":"a","op":"column","type":"INTEGER"}],"op":"\u003c","type":"BOOLEAN"},"on":{"op":"literal","type":"BOOLEAN","value":true},"outer":true,"right":{"join":{"kind":"inner","left":{"scan":{"cols":[{"id":5,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"u"}},"on":{"args":[{"id":5,"name":"a","op":"column","type":"INTEGER"},{"id":6,"name":"a","op":"column","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},"right":{"scan":{"cols":[{"id":6,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"u"}}}}}},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","not_null":true,"type":"INTEGER"},{"name":"c","type":"INTEGER"},{"name":"d","type":"INTEGER"}],"keys":[{"columns":["a","b"],"source":"unique"}],"name":"t","rows":[[10,1,null,2],[null,10,null,null],[1,2,1,null]]},{"columns":[{"name":"a","not_null":true,"type":"INTEGER"}],"name":"u","rows":[[2],[2],[2],[10],[1]]}]},"expected":[[10,1,null,2,null,null],[null,10,null,null,null,null],[1,2,1,null,2,2]]}}

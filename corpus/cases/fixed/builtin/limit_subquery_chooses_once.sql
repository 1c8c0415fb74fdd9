-- planfuzz case, format 1
-- id: e58a94d95b
-- target: builtin
-- version: 0.1.0
-- dialect: duckdb
-- verdict: wrong-result
-- reason: none of the 2 legal answers; against the nearest, 1 row is missing
-- blame: rewrite_predicate_subquery
-- seed: 11
-- index: 10984
-- expected: 2 rows, one of several legal answers
--   (0)
--   (1)
-- actual: 1 row
--   (0)

CREATE TABLE u (a INTEGER);
INSERT INTO u VALUES (0), (1);

SELECT a
FROM u
WHERE a = (
  SELECT u_2.a
  FROM u AS u_2
  WHERE u_2.a = u.a AND 0 IN (SELECT a FROM u LIMIT 1)
);

-- planfuzz data: {"sql":"54235e5afcefc00c","sum":"6feafa717a57280e","data":{"case":{"query":{"filter":{"cond":{"args":[{"id":3,"name":"c","op":"column","type":"INTEGER"},{"op":"scalar","query":{"filter":{"cond":{"args":[{"args":[{"id":20,"name":"c","op":"column","type":"INTEGER"},{"id":3,"name":"c","op":"column","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},{"args":[{"op":"literal","type":"INTEGER","value":0}],"name":"=","op":"any","query":{"limit":{"count":1,"input":{"scan":{"cols":[{"id":21,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"u"}}}},"type":"BOOLEAN"}],"op":"and","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":20,"name":"c","type":"INTEGER"}],"sources":["a"],"table":"u"}}}},"type":"INTEGER"}],"op":"=","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":3,"name":"c","type":"INTEGER"}],"sources":["a"],"table":"u"}}}},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"name":"u","rows":[[0],[1]]}]},"expected":[[0],[1]],"actual":[[0]],"open":true}}

-- planfuzz case, format 1
-- id: cb334a0149
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: wrong-result
-- reason: 1 row is extra
-- blame: statistics_propagation
-- seed: 23
-- index: 37241
-- expected: 1 row
--   (0, NULL)
-- actual: 2 rows
--   (0, NULL)
--   (0, NULL)

CREATE TABLE u (b INTEGER);
INSERT INTO u VALUES (0), (0);

SELECT u.b, u_2.b
FROM u
LEFT JOIN u AS u_2 ON u_2.b IS NULL
LIMIT 1;

-- planfuzz data: {"sql":"22c9b3ed7f593c37","sum":"baeefa244c291f18","data":{"case":{"query":{"limit":{"count":1,"input":{"join":{"kind":"left","left":{"scan":{"cols":[{"id":1,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"u"}},"on":{"args":[{"id":3,"name":"b","op":"column","type":"INTEGER"}],"op":"is_null","type":"BOOLEAN"},"right":{"scan":{"cols":[{"id":3,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"u"}}}}}},"tables":[{"columns":[{"name":"b","type":"INTEGER"}],"name":"u","rows":[[0],[0]]}]},"expected":[[0,null]],"actual":[[0,null],[0,null]]}}

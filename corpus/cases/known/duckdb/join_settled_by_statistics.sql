-- planfuzz case, format 1
-- id: 43c7c146c7
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: wrong-result
-- reason: 2 rows are missing
-- blame: statistics_propagation
-- seed: 23
-- index: 34110
-- expected: 2 rows
--   (0)
--   (0)
-- actual: no rows

CREATE TABLE u (c INTEGER);
INSERT INTO u VALUES (0), (0);

SELECT c
FROM u
WHERE EXISTS (SELECT u.c, u_2.c FROM u LEFT JOIN u AS u_2 ON u_2.c IS NULL);

-- planfuzz data: {"sql":"17a678e0c3ab5d9c","sum":"f601921d32606a2a","data":{"case":{"query":{"filter":{"cond":{"op":"exists","query":{"join":{"kind":"left","left":{"scan":{"cols":[{"id":8,"name":"c","type":"INTEGER"}],"sources":["c"],"table":"u"}},"on":{"args":[{"id":12,"name":"c","op":"column","type":"INTEGER"}],"op":"is_null","type":"BOOLEAN"},"right":{"scan":{"cols":[{"id":12,"name":"c","type":"INTEGER"}],"sources":["c"],"table":"u"}}}},"type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":1,"name":"c","type":"INTEGER"}],"sources":["c"],"table":"u"}}}},"tables":[{"columns":[{"name":"c","type":"INTEGER"}],"name":"u","rows":[[0],[0]]}]},"expected":[[0],[0]]}}

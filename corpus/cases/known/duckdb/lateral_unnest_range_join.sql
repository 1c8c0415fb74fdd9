-- planfuzz case, format 1
-- id: d186597795
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: crash
-- reason: the engine crashed
-- seed: 23
-- index: 11094
-- error: INTERNAL Error: Attempted to access index 3 within vector of size 3
-- expected: 1 row
--   (0, 0, 0)

CREATE TABLE t (r INTEGER);
INSERT INTO t VALUES (0);
SET delim_join_as_cte = false;
SET prefer_range_joins = true;

SELECT t.r, q1.r, q1.s
FROM t
JOIN LATERAL (SELECT r, unnest([t.r]) AS s FROM t AS t_2) AS q1 ON t.r <= q1.s AND t.r >= q1.s;

-- planfuzz data: {"sql":"3090643bf7ca8a9d","sum":"ef3f18a2d0837ab7","data":{"case":{"query":{"join":{"kind":"inner","lateral":true,"left":{"scan":{"cols":[{"id":4,"name":"r","type":"INTEGER"}],"sources":["r"],"table":"t"}},"on":{"args":[{"args":[{"id":4,"name":"q","op":"column","type":"INTEGER"},{"id":6,"name":"s","op":"column","type":"INTEGER"}],"op":"\u003c=","type":"BOOLEAN"},{"args":[{"id":4,"name":"q","op":"column","type":"INTEGER"},{"id":6,"name":"s","op":"column","type":"INTEGER"}],"op":"\u003e=","type":"BOOLEAN"}],"op":"and","type":"BOOLEAN"},"right":{"unnest":{"col":{"id":6,"name":"s","type":"INTEGER"},"input":{"scan":{"cols":[{"id":5,"name":"r","type":"INTEGER"}],"sources":["r"],"table":"t"}},"list":{"args":[{"id":4,"name":"q","op":"column","type":"INTEGER"}],"op":"list","type":"INTEGER[]"}}}}},"settings":{"delim_join_as_cte":"false","prefer_range_joins":"true"},"tables":[{"columns":[{"name":"r","type":"INTEGER"}],"name":"t","rows":[[0]]}]},"expected":[[0,0,0]]}}

-- planfuzz case, format 1
-- id: 69ddeb7a5f
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: crash
-- reason: the engine crashed
-- seed: 26
-- index: 2106
-- error: INTERNAL Error: Vector::Reference used on vector of different type (source INTEGER referenced BOOLEAN)
-- expected: 1 row
--   (0, 0, NULL)

CREATE TABLE v (d INTEGER);
INSERT INTO v VALUES (0);

SELECT v.d, v_2.d, v_3.d
FROM v
LEFT JOIN v AS v_2 ON EXISTS (SELECT d FROM v)
LEFT JOIN v AS v_3 ON v_2.d < v_3.d;

-- planfuzz data: {"sql":"506748a8e91c7b72","sum":"80acbf68ac9ce8a2","data":{"case":{"query":{"join":{"kind":"left","left":{"join":{"kind":"left","left":{"scan":{"cols":[{"id":7,"name":"d","type":"INTEGER"}],"sources":["d"],"table":"v"}},"on":{"op":"exists","query":{"scan":{"cols":[{"id":15,"name":"d","type":"INTEGER"}],"sources":["d"],"table":"v"}},"type":"BOOLEAN"},"right":{"scan":{"cols":[{"id":4,"name":"d","type":"INTEGER"}],"sources":["d"],"table":"v"}}}},"on":{"args":[{"id":4,"name":"d","op":"column","type":"INTEGER"},{"id":1,"name":"d","op":"column","type":"INTEGER"}],"op":"\u003c","type":"BOOLEAN"},"right":{"scan":{"cols":[{"id":1,"name":"d","type":"INTEGER"}],"sources":["d"],"table":"v"}}}},"tables":[{"columns":[{"name":"d","type":"INTEGER"}],"name":"v","rows":[[0]]}]},"expected":[[0,0,null]]}}

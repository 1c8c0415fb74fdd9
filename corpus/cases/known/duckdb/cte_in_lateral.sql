-- planfuzz case, format 1
-- id: 1e54f77872
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: crash
-- reason: the engine crashed
-- seed: 23
-- index: 35790
-- error: INTERNAL Error: Conflicting or cyclic column binding replacement for #[26.0]

CREATE TABLE v (b INTEGER);

SELECT v.b, q1.b
FROM v
CROSS JOIN LATERAL (
  WITH cte AS (SELECT b FROM v AS v_2)
  SELECT b
  FROM cte
  WHERE (SELECT b FROM cte) IS NULL AND v.b IS NULL
) AS q1;

-- planfuzz data: {"sql":"96563a684a6f6da5","sum":"f19e0eb252c2737b","data":{"case":{"query":{"join":{"kind":"cross","lateral":true,"left":{"scan":{"cols":[{"id":2,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"v"}},"right":{"with":{"body":{"filter":{"cond":{"args":[{"args":[{"op":"scalar","query":{"cte_ref":{"cols":[{"id":11,"name":"a","type":"INTEGER"}],"id":1}},"type":"INTEGER"}],"op":"is_null","type":"BOOLEAN"},{"args":[{"id":2,"name":"b","op":"column","type":"INTEGER"}],"op":"is_null","type":"BOOLEAN"}],"op":"and","type":"BOOLEAN"},"input":{"cte_ref":{"cols":[{"id":8,"name":"a","type":"INTEGER"}],"id":1}}}},"def":{"scan":{"cols":[{"id":5,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"v"}},"id":1,"name":"cte"}}}},"tables":[{"columns":[{"name":"b","type":"INTEGER"}],"name":"v"}]}}}

-- planfuzz case, format 1
-- id: bff894d19a
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: crash
-- reason: the engine crashed
-- seed: 11
-- index: 3233
-- error: INTERNAL Error: Conflicting or cyclic column binding replacement for #[16.0]

SET TimeZone = 'UTC';
SET threads = 1;
CREATE TABLE u (b VARIANT, d INTEGER);

SELECT u.b, q1.d
FROM u
CROSS JOIN LATERAL (
  WITH cte AS (SELECT d FROM u AS u_2)
  SELECT d
  FROM cte
  WHERE u.b IS NULL
) AS q1;

-- planfuzz data: {"sql":"540915a4d35df26d","sum":"da28e9c814bad7ff","data":{"case":{"query":{"join":{"kind":"cross","lateral":true,"left":{"scan":{"cols":[{"id":16,"name":"b","type":"VARIANT"}],"sources":["b"],"table":"u"}},"right":{"filter":{"cond":{"args":[{"id":16,"name":"b","op":"column","type":"VARIANT"}],"op":"is_null","type":"BOOLEAN"},"input":{"with":{"body":{"cte_ref":{"cols":[{"id":30,"name":"d","type":"INTEGER"}],"id":1}},"def":{"scan":{"cols":[{"id":22,"name":"d","type":"INTEGER"}],"sources":["d"],"table":"u"}},"id":1,"name":"cte"}}}}}},"tables":[{"columns":[{"name":"b","type":"VARIANT"},{"name":"d","type":"INTEGER"}],"name":"u"}]},"presets":{"TimeZone":"UTC","threads":"1"}}}

-- planfuzz case, format 1
-- id: 6535b3531e
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: crash
-- reason: the engine crashed
-- seed: 41
-- index: 30471
-- error: INTERNAL Error: Conflicting or cyclic column binding replacement for #[30.0]

CREATE TABLE t (a INTEGER, b VARIANT);

SELECT b
FROM t
WHERE EXISTS (
  WITH RECURSIVE rec AS (SELECT a FROM t AS t_2 UNION ALL SELECT a FROM rec)
  SELECT rec.a
  FROM rec
  WHERE t.b IS NULL
);

-- planfuzz data: {"sql":"d0ceba1e20c3a372","sum":"ea1aafab4b057d2c","data":{"case":{"query":{"filter":{"cond":{"op":"exists","query":{"filter":{"cond":{"args":[{"id":2,"name":"b","op":"column","type":"VARIANT"}],"op":"is_null","type":"BOOLEAN"},"input":{"recursive":{"all":true,"anchor":{"scan":{"cols":[{"id":3,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}},"cols":[{"id":7,"name":"a","type":"INTEGER"}],"id":1,"name":"rec","step":{"cte_ref":{"cols":[{"id":9,"name":"a","type":"INTEGER"}],"id":1}}}}}},"type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":2,"name":"b","type":"VARIANT"}],"sources":["b"],"table":"t"}}}},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"VARIANT"}],"name":"t"}]}}}

-- planfuzz case, format 1
-- id: cef31f539c
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: crash
-- reason: the engine crashed
-- seed: 1
-- index: 2441
-- error: INTERNAL Error: Conflicting or cyclic column binding replacement for #[16.0]
-- expected: 3 rows
--   (3, {p: 1}, 10, {p: 3, q: 2})
--   (3, {p: 1}, 2, {p: 3, q: 3})
--   (3, {p: 1}, 3, {p: 1})

CREATE TABLE t (a INTEGER NOT NULL, b VARIANT NOT NULL, PRIMARY KEY (a));
INSERT INTO t VALUES
  (10, CAST({'p': 3, 'q': 2} AS VARIANT)),
  (2, CAST({'p': 3, 'q': 3} AS VARIANT)),
  (3, CAST({'p': 1} AS VARIANT));
CREATE TABLE u_base (a INTEGER, b VARIANT);
INSERT INTO u_base VALUES
  (3, CAST({'p': 3, 'q': 1} AS VARIANT)),
  (2, CAST({'p': 3, 'q': 3} AS VARIANT)),
  (10, NULL),
  (2, NULL),
  (3, NULL),
  (7, CAST({'p': 'x'} AS VARIANT));
CREATE VIEW u AS SELECT * FROM u_base;

SELECT t.a, t.b, q1.a, q1.b
FROM t
CROSS JOIN LATERAL (
  WITH cte AS MATERIALIZED (SELECT * FROM t AS t_2)
  SELECT *
  FROM cte
  WHERE abs(TRY_CAST(t.b.p AS INTEGER)) IS DISTINCT FROM 3
) AS q1;

-- planfuzz data: {"sql":"da4a7a7e6a26fbbc","sum":"f3cdbd674526db73","data":{"case":{"query":{"join":{"kind":"cross","lateral":true,"left":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"},{"id":2,"name":"b","type":"VARIANT"}],"sources":["a","b"],"table":"t"}},"right":{"with":{"body":{"filter":{"cond":{"args":[{"args":[{"args":[{"id":2,"name":"b","op":"column","type":"VARIANT"}],"name":"p","op":"try_variant_get","type":"INTEGER"}],"op":"abs","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":3}],"op":"is_distinct","type":"BOOLEAN"},"input":{"cte_ref":{"cols":[{"id":17,"name":"a","type":"INTEGER"},{"id":18,"name":"b","type":"VARIANT"}],"id":1}}}},"def":{"scan":{"cols":[{"id":15,"name":"a","type":"INTEGER"},{"id":16,"name":"b","type":"VARIANT"}],"sources":["a","b"],"table":"t"}},"id":1,"mode":"materialized","name":"cte"}}}},"tables":[{"columns":[{"name":"a","not_null":true,"type":"INTEGER"},{"name":"b","not_null":true,"type":"VARIANT"}],"keys":[{"columns":["a"],"source":"primary"}],"name":"t","rows":[[10,{"variant":{"names":["p","q"],"struct":[3,2]}}],[2,{"variant":{"names":["p","q"],"struct":[3,3]}}],[3,{"variant":{"names":["p"],"struct":[1]}}]]},{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"VARIANT"}],"name":"u","rows":[[3,{"variant":{"names":["p","q"],"struct":[3,1]}}],[2,{"variant":{"names":["p","q"],"struct":[3,3]}}],[10,null],[2,null],[3,null],[7,{"variant":{"names":["p"],"struct":["x"]}}]],"view":true}]},"expected":[[3,{"variant":{"names":["p"],"struct":[1]}},10,{"variant":{"names":["p","q"],"struct":[3,2]}}],[3,{"variant":{"names":["p"],"struct":[1]}},2,{"variant":{"names":["p","q"],"struct":[3,3]}}],[3,{"variant":{"names":["p"],"struct":[1]}},3,{"variant":{"names":["p"],"struct":[1]}}]]}}

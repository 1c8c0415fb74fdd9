-- planfuzz case, format 1
-- id: 7f3d025f5e
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: crash
-- reason: the engine crashed
-- blame: join_order
-- seed: 41
-- index: 1579
-- error: INTERNAL Error: Attempted to dereference unique_ptr that is NULL!
-- expected: 6 rows
--   (0)
--   (1)
--   (0)
--   (0)
--   (0)
--   (0)

CREATE TABLE t (a INTEGER);
INSERT INTO t VALUES (0), (1), (0), (0), (0);

WITH RECURSIVE rec AS (
  SELECT a FROM t
  UNION ALL
  SELECT 0 FROM rec ANTI JOIN t ON rec.a < t.a
)
SELECT a
FROM rec;

-- planfuzz data: {"sql":"ac0a2ec437118371","sum":"e2c4602bc2212dd2","data":{"case":{"query":{"recursive":{"all":true,"anchor":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}},"cols":[{"id":6,"name":"a","type":"INTEGER"}],"id":1,"name":"rec","step":{"project":{"input":{"join":{"kind":"anti","left":{"cte_ref":{"cols":[{"id":8,"name":"a","type":"INTEGER"}],"id":1}},"on":{"args":[{"id":8,"name":"a","op":"column","type":"INTEGER"},{"id":9,"name":"a","op":"column","type":"INTEGER"}],"op":"\u003c","type":"BOOLEAN"},"right":{"scan":{"cols":[{"id":9,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}}}},"items":[{"col":{"id":13,"name":"a","type":"INTEGER"},"expr":{"op":"literal","type":"INTEGER","value":0}}]}}}},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"name":"t","rows":[[0],[1],[0],[0],[0]]}]},"expected":[[0],[1],[0],[0],[0],[0]]}}

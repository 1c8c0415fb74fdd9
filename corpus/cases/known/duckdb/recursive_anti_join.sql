-- planfuzz case, format 1
-- id: e5223eed9d
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: crash
-- reason: the engine crashed
-- seed: 23
-- index: 5187
-- error: INTERNAL Error: Attempted to dereference unique_ptr that is NULL!
-- expected: 2 rows
--   (1)
--   (0)

CREATE TABLE t (a INTEGER);
INSERT INTO t VALUES (1);
SET nested_loop_join_threshold = 0;

WITH RECURSIVE rec AS (
  SELECT a FROM t
  UNION ALL
  SELECT 0 FROM rec ANTI JOIN t ON rec.a < t.a
)
SELECT a
FROM rec;

-- planfuzz data: {"sql":"5a0ba03d5a9f0397","sum":"88999664478a97ee","data":{"case":{"query":{"recursive":{"all":true,"anchor":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}},"cols":[{"id":14,"name":"a","type":"INTEGER"}],"id":1,"name":"rec","step":{"project":{"input":{"join":{"kind":"anti","left":{"cte_ref":{"cols":[{"id":16,"name":"a","type":"INTEGER"}],"id":1}},"on":{"args":[{"id":16,"name":"a","op":"column","type":"INTEGER"},{"id":18,"name":"a","op":"column","type":"INTEGER"}],"op":"\u003c","type":"BOOLEAN"},"right":{"scan":{"cols":[{"id":18,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}}}},"items":[{"col":{"id":20,"name":"a","type":"INTEGER"},"expr":{"op":"literal","type":"INTEGER","value":0}}]}}}},"settings":{"nested_loop_join_threshold":"0"},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"name":"t","rows":[[1]]}]},"expected":[[1],[0]]}}

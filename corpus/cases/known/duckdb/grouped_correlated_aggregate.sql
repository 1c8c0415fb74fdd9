-- planfuzz case, format 1
-- id: 98533a948b
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: crash
-- reason: the engine crashed
-- blame: join_elimination, partial_aggregate_pushdown
-- seed: 23
-- index: 6442
-- error: INTERNAL Error: Attempted to access index 0 within vector of size 0

CREATE TABLE t (c INTEGER);

SELECT (
  SELECT min(q1.x)
  FROM (SELECT count(*) AS m, t.c AS x FROM t AS t_2 WHERE t.c IS NULL) AS q1
)
FROM t;

-- planfuzz data: {"sql":"d21ee10ae2357304","sum":"950114b9bd06b98d","data":{"case":{"query":{"project":{"input":{"scan":{"cols":[{"id":4,"name":"c","type":"INTEGER"}],"sources":["c"],"table":"t"}},"items":[{"col":{"id":15,"name":"q","type":"INTEGER"},"expr":{"op":"scalar","query":{"aggregate":{"aggs":[{"args":[{"id":4,"name":"c","op":"column","type":"INTEGER"}],"col":{"id":14,"name":"p","type":"INTEGER"},"func":"min"}],"input":{"aggregate":{"aggs":[{"col":{"id":12,"name":"m","type":"BIGINT"},"func":"count"}],"input":{"filter":{"cond":{"args":[{"id":4,"name":"c","op":"column","type":"INTEGER"}],"op":"is_null","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":9,"name":"c","type":"INTEGER"}],"sources":["c"],"table":"t"}}}}}}}},"type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"c","type":"INTEGER"}],"name":"t"}]}}}

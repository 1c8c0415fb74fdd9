-- known: equal_windows_shared
-- planfuzz case, format 1
-- id: 5a97b1408a
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- blame: common_sub_expression_eliminate, push_down_filter, simplify_expressions
-- step is: before the optimizer
-- needs: a call of sum, a window function, CASE or COALESCE, a cast, an empty table, a filter, a NOT NULL column
-- seed: 25
-- index: 1862
-- error: "panic: internal error: entered unreachable code\n\nthread '<unnamed>' (29878) panicked at datafusion-optimizer-55.2.0/src/push_down_filter.rs:1070:37:\ninternal error: entered unreachable code\nstack backtrace:\nnote: Some details are omitted, run with `RUST_BACKTRACE=full` for a verbose backtrace."

CREATE TABLE t (b INTEGER NOT NULL);

SELECT *
FROM (
  SELECT
    b,
    sum(coalesce(0 - b, 0)) OVER (PARTITION BY CAST(0 - b AS DOUBLE)) AS s,
    sum(0 - b) OVER (PARTITION BY CAST(0 - b AS DOUBLE)) AS w
  FROM t
) AS q1
WHERE b = 0;

-- planfuzz data: {"sql":"59b6e58ba39f21c7","sum":"312cad3b73f61a73","data":{"case":{"query":{"filter":{"cond":{"args":[{"id":1,"name":"a","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":0}],"op":"=","type":"BOOLEAN"},"input":{"window":{"aggs":[{"args":[{"args":[{"args":[{"op":"literal","type":"INTEGER","value":0},{"id":1,"name":"a","op":"column","type":"INTEGER"}],"op":"-","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":0}],"op":"coalesce","type":"INTEGER"}],"col":{"id":6,"name":"s","type":"BIGINT"},"func":"sum","partition":[{"args":[{"args":[{"op":"literal","type":"INTEGER","value":0},{"id":1,"name":"a","op":"column","type":"INTEGER"}],"op":"-","type":"INTEGER"}],"op":"cast","type":"DOUBLE"}]},{"args":[{"args":[{"op":"literal","type":"INTEGER","value":0},{"id":1,"name":"a","op":"column","type":"INTEGER"}],"op":"-","type":"INTEGER"}],"col":{"id":7,"name":"w","type":"BIGINT"},"func":"sum","partition":[{"args":[{"args":[{"op":"literal","type":"INTEGER","value":0},{"id":1,"name":"a","op":"column","type":"INTEGER"}],"op":"-","type":"INTEGER"}],"op":"cast","type":"DOUBLE"}]}],"input":{"scan":{"cols":[{"id":1,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"t"}}}}}},"tables":[{"columns":[{"name":"b","not_null":true,"type":"INTEGER"}],"name":"t"}]},"dialect":{"plain_literals":true}}}

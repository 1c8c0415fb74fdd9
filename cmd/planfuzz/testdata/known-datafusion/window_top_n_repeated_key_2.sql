-- planfuzz case, format 1
-- id: ac2d2f1f72
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- blame: datafusion.optimizer.enable_window_topn, simplify_expressions
-- step is: before the optimizer
-- needs: one expression twice among the keys that group or sort, a window function, the setting datafusion.optimizer.enable_window_topn (off by default), an empty table, a filter
-- seed: 1
-- index: 99
-- error: "panic: range end index 2 out of range for slice of length 1\n\nthread '<unnamed>' (15753) panicked at /root/.cargo/registry/src/index.crates.io-1949cf8c6b5b557f/datafusion-physical-plan-55.2.0/src/sorts/partitioned_topk.rs:353:13:\nrange end index 2 out of range for slice of length 1\nstack backtrace:\nnote: Some details are omitted, run with `RUST_BACKTRACE=full` for a verbose backtrace."

CREATE TABLE t (b INTEGER);
SET datafusion.optimizer.enable_window_topn = true;

SELECT *
FROM (SELECT b, row_number() OVER (PARTITION BY b, b) AS q FROM t) AS q1
WHERE q < 1;

-- planfuzz data: {"sql":"46f9cb53835125d5","sum":"1f13fdc8d1ec2cb2","data":{"case":{"query":{"filter":{"cond":{"args":[{"id":4,"name":"q","op":"column","type":"BIGINT"},{"op":"literal","type":"BIGINT","value":1}],"op":"\u003c","type":"BOOLEAN"},"input":{"window":{"aggs":[{"col":{"id":4,"name":"q","type":"BIGINT"},"func":"row_number","partition":[{"id":1,"name":"b","op":"column","type":"INTEGER"},{"id":1,"name":"b","op":"column","type":"INTEGER"}]}],"input":{"scan":{"cols":[{"id":1,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"t"}}}}}},"settings":{"datafusion.optimizer.enable_window_topn":"true"},"tables":[{"columns":[{"name":"b","type":"INTEGER"}],"name":"t"}]}}}

-- known: prepared_distinct_on
-- planfuzz case, format 1
-- id: e457c0e447
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- needs: DISTINCT ON, a prepared statement, an empty table
-- seed: 1
-- index: 27
-- error: "panic: called `Option::unwrap()` on a `None` value\n\nthread '<unnamed>' (11346) panicked at datafusion-optimizer-55.2.0/src/replace_distinct_aggregate.rs:140:48:\ncalled `Option::unwrap()` on a `None` value\nstack backtrace:\nnote: Some details are omitted, run with `RUST_BACKTRACE=full` for a verbose backtrace."

CREATE TABLE t (b INTEGER);

PREPARE p AS
SELECT DISTINCT ON (b) b FROM t;
EXECUTE p;

-- planfuzz data: {"sql":"f407aa66e844caa7","sum":"0937283eb5fe25b5","data":{"case":{"form":"prepared","query":{"distinct_on":{"input":{"scan":{"cols":[{"id":2,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"t"}},"on":[{"id":2,"name":"b","op":"column","type":"INTEGER"}]}},"tables":[{"columns":[{"name":"b","type":"INTEGER"}],"name":"t"}]}}}

-- known: prepared_before_coercion
-- planfuzz case, format 1
-- id: 938cb80638
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- blame: simplify_expressions
-- step: simplify_expressions
-- step is: suspected
-- needs: a prepared statement, a call of make_date, an empty table, a filter
-- seed: 101
-- index: 1363
-- error: "panic: primitive array\n\nthread '<unnamed>' (27637) panicked at arrow-array-59.3.0/src/cast.rs:849:33:\nprimitive array\nstack backtrace:\nnote: Some details are omitted, run with `RUST_BACKTRACE=full` for a verbose backtrace."

CREATE TABLE u (x DATE);

PREPARE p AS
SELECT x FROM u WHERE x = make_date(0, 0, CAST('a' AS VARCHAR));
EXECUTE p;

-- planfuzz data: {"sql":"8aa289bea62be288","sum":"9857334ba0288a9f","data":{"case":{"form":"prepared","query":{"filter":{"cond":{"args":[{"id":3,"name":"x","op":"column","type":"DATE"},{"args":[{"op":"literal","type":"INTEGER","value":0},{"op":"literal","type":"INTEGER","value":0},{"op":"literal","type":"VARCHAR","value":"a"}],"name":"make_date","op":"native","type":"DATE"}],"op":"=","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":3,"name":"x","type":"DATE"}],"sources":["x"],"table":"u"}}}},"tables":[{"columns":[{"name":"x","type":"DATE"}],"name":"u"}]},"dialect":{"plain_literals":true}}}

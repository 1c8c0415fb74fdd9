-- known: range_join_beside_equality
-- planfuzz case, format 1
-- id: 9603fcc9d0
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: new-error
-- reason: only the optimized run cannot be planned
-- blame: expression_rewriter, filter_pushdown
-- step: filter_pushdown
-- step is: proved
-- needs: the setting prefer_range_joins (off by default), a join, OR, an empty table, the setting nested_loop_join_threshold
-- seed: 6
-- index: 537
-- error: Not implemented Error: Unimplemented join type for merge join

CREATE TABLE u (x INTEGER);
SET nested_loop_join_threshold = 0;
SET prefer_range_joins = true;

SELECT u.x, u_2.x
FROM u
JOIN u AS u_2 ON NOT (u_2.x < u.x OR u.x < u_2.x) AND u_2.x = u.x;

-- planfuzz data: {"sql":"214e82712a229c2b","sum":"5e369f96dd650134","data":{"case":{"query":{"join":{"kind":"inner","left":{"scan":{"cols":[{"id":23,"name":"x","type":"INTEGER"}],"sources":["x"],"table":"u"}},"on":{"args":[{"args":[{"args":[{"args":[{"id":18,"name":"x","op":"column","type":"INTEGER"},{"id":23,"name":"x","op":"column","type":"INTEGER"}],"op":"\u003c","type":"BOOLEAN"},{"args":[{"id":23,"name":"x","op":"column","type":"INTEGER"},{"id":18,"name":"x","op":"column","type":"INTEGER"}],"op":"\u003c","type":"BOOLEAN"}],"op":"or","type":"BOOLEAN"}],"op":"not","type":"BOOLEAN"},{"args":[{"id":18,"name":"x","op":"column","type":"INTEGER"},{"id":23,"name":"x","op":"column","type":"INTEGER"}],"op":"=","type":"BOOLEAN"}],"op":"and","type":"BOOLEAN"},"right":{"scan":{"cols":[{"id":18,"name":"x","type":"INTEGER"}],"sources":["x"],"table":"u"}}}},"settings":{"nested_loop_join_threshold":"0","prefer_range_joins":"true"},"tables":[{"columns":[{"name":"x","type":"INTEGER"}],"name":"u"}]},"step_diff":"@@ -1,3 +1 @@\n-HASH_JOIN: conditions=x = x, ((x \u003e= x) AND (x \u003e= x)); join type=INNER\n-  SEQ_SCAN: table=memory.main.u; type=Sequential Scan\n-  SEQ_SCAN: table=memory.main.u; type=Sequential Scan\n+Not implemented Error: Unimplemented join type for merge join\n"}}

-- known: negation_compared_with_nan
-- planfuzz case, format 1
-- id: 395fc3f9ac
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: wrong-result
-- reason: 1 row is missing
-- blame: expression_rewriter
-- step: expression_rewriter
-- step is: proved
-- needs: a NaN, a call of neg, a filter
-- seed: 11
-- index: 5308
-- expected: 1 row
--   (0.0)
-- actual: no rows

CREATE TABLE t (c DOUBLE);
INSERT INTO t VALUES (0.0);

SELECT c FROM t WHERE -c < CAST('NaN' AS DOUBLE);

-- planfuzz data: {"sql":"396607904832b170","sum":"5ecc6f2b7f9fe06b","data":{"case":{"query":{"filter":{"cond":{"args":[{"args":[{"id":6,"name":"c","op":"column","type":"DOUBLE"}],"op":"neg","type":"DOUBLE"},{"op":"literal","type":"DOUBLE","value":{"double":"nan"}}],"op":"\u003c","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":6,"name":"c","type":"DOUBLE"}],"sources":["c"],"table":"t"}}}},"tables":[{"columns":[{"name":"c","type":"DOUBLE"}],"name":"t","rows":[[{"double":"0.0"}]]}]},"expected":[[{"double":"0.0"}]],"step_diff":"@@ -1,2 +1,2 @@\n-FILTER: expression=(-(c) \u003c CAST('NaN' AS DOUBLE))\n+FILTER: expression=((c \u003e '-nan'::DOUBLE) AND (NOT isnan(c)))\n   SEQ_SCAN: table=memory.main.t; type=Sequential Scan\n"}}

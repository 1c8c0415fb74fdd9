-- known: volatile_filter_below_unnest
-- planfuzz case, format 1
-- id: 5e027fa01a
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: wrong-distribution
-- reason: this answer has probability 0.25 but came in 22 of 39 runs
-- blame: filter_pushdown
-- step: filter_pushdown
-- step is: proved
-- needs: UNNEST, random() in a condition, a list, a filter
-- seed: 101
-- index: 69175

CREATE TABLE t (x INTEGER[]);
INSERT INTO t VALUES ([0, 0]);

SELECT *
FROM (SELECT x, unnest(x) AS q FROM t) AS q1
WHERE random() < 0.5;

-- planfuzz data: {"sql":"92a3a3aeed394f93","sum":"fe9f4f2b4e01a4ff","data":{"case":{"query":{"filter":{"cond":{"args":[{"op":"random","type":"DOUBLE"},{"op":"literal","type":"DOUBLE","value":{"double":"0.5"}}],"op":"\u003c","type":"BOOLEAN"},"input":{"unnest":{"col":{"id":4,"name":"q","type":"INTEGER"},"input":{"scan":{"cols":[{"id":5,"name":"x","type":"INTEGER[]"}],"sources":["x"],"table":"t"}},"list":{"id":5,"name":"x","op":"column","type":"INTEGER[]"}}}}},"tables":[{"columns":[{"name":"x","type":"INTEGER[]"}],"name":"t","rows":[[[0,0]]]}]},"open":true,"step_diff":"@@ -1,3 +1,3 @@\n-FILTER: expression=(random() \u003c CAST(0.5 AS DOUBLE))\n-  UNNEST\n+UNNEST\n+  FILTER: expression=(random() \u003c 0.5)\n     SEQ_SCAN: table=memory.main.t; type=Sequential Scan\n"}}

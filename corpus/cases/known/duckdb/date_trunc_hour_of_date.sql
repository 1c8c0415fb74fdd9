-- known: date_trunc_hour_of_date
-- planfuzz case, format 1
-- id: 782e45ccd2
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: wrong-result
-- reason: 1 row is missing and 1 row is extra
-- blame: expression_rewriter
-- step: expression_rewriter
-- step is: proved
-- needs: a call of date_trunc, CASE or COALESCE
-- seed: 6
-- index: 2241
-- expected: 1 row
--   (NULL)
-- actual: 1 row
--   (2020-02-29 00:00:00)

CREATE TABLE t (b DATE);
INSERT INTO t VALUES (DATE '2020-02-29');

SELECT nullif(date_trunc(CAST('hour' AS VARCHAR), b), TIMESTAMP '2020-02-29 00:00:00')
FROM t;

-- planfuzz data: {"sql":"b52974e75134bf16","sum":"9abb4de8ca8b9d81","data":{"case":{"query":{"project":{"input":{"scan":{"cols":[{"id":2,"name":"b","type":"DATE"}],"sources":["b"],"table":"t"}},"items":[{"col":{"id":10,"name":"z","type":"TIMESTAMP"},"expr":{"args":[{"args":[{"op":"literal","type":"VARCHAR","value":"hour"},{"id":2,"name":"b","op":"column","type":"DATE"}],"name":"date_trunc","op":"native","type":"TIMESTAMP"},{"op":"literal","type":"TIMESTAMP","value":{"timestamp":1582934400000000}}],"op":"nullif","type":"TIMESTAMP"}}]}},"tables":[{"columns":[{"name":"b","type":"DATE"}],"name":"t","rows":[[{"date":18321}]]}]},"expected":[[null]],"actual":[[{"timestamp":1582934400000000}]],"step_diff":"@@ -1,2 +1,2 @@\n-PROJECTION: projections=CASE WHEN ((date_trunc('hour', b) = CAST('2020-02-29 00:00:00' AS TIMESTAMP))) THEN (CAST(NULL AS TIMESTAMP)) ELSE date_trunc('hour', b) END\n+PROJECTION: projections=CASE WHEN (((b \u003e= '2020-02-29'::DATE) AND (b \u003c '2020-02-29'::DATE))) THEN (NULL::TIMESTAMP) ELSE date_trunc('hour', b) END\n   SEQ_SCAN: table=memory.main.t; type=Sequential Scan\n"}}

-- known: top_row_loses_sign_of_zero
-- planfuzz case, format 1
-- id: 56c67dffa6
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: wrong-result
-- reason: 1 row is missing and 1 row is extra
-- blame: top_n_window_elimination
-- step: top_n_window_elimination
-- step is: proved
-- needs: values that are equal but not identical, a correlated subquery, a LIMIT, a scalar subquery, a cast, a filter, ORDER BY
-- seed: 1
-- index: 46818
-- expected: 1 row
--   (NULL)
-- actual: 1 row
--   (0)

CREATE TABLE t1 (a INTEGER, b DOUBLE);
INSERT INTO t1 VALUES (0, CAST('-0.0' AS DOUBLE));

SELECT (
  SELECT q1.a
  FROM (SELECT * FROM t1 AS t1_2 WHERE t1.a = 0 ORDER BY a LIMIT 1) AS q1
  WHERE CAST(q1.b AS VARCHAR) = '0.0'
)
FROM t1;

-- planfuzz data: {"sql":"b6d7587279478c2c","sum":"1dc9701855f88f1d","data":{"case":{"query":{"project":{"input":{"scan":{"cols":[{"id":4,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t1"}},"items":[{"col":{"id":17,"name":"s","type":"INTEGER"},"expr":{"op":"scalar","query":{"project":{"input":{"filter":{"cond":{"args":[{"args":[{"id":15,"name":"b","op":"column","type":"DOUBLE"}],"op":"cast","type":"VARCHAR"},{"op":"literal","type":"VARCHAR","value":"0.0"}],"op":"=","type":"BOOLEAN"},"input":{"limit":{"count":1,"input":{"filter":{"cond":{"args":[{"id":4,"name":"a","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":0}],"op":"=","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":14,"name":"a","type":"INTEGER"},{"id":15,"name":"b","type":"DOUBLE"}],"sources":["a","b"],"table":"t1"}}}},"order":[{"expr":{"id":14,"name":"a","op":"column","type":"INTEGER"}}]}}}},"items":[{"col":{"id":16,"name":"a","type":"INTEGER"},"expr":{"id":14,"name":"a","op":"column","type":"INTEGER"}}]}},"type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"DOUBLE"}],"name":"t1","rows":[[0,{"double":"-0.0"}]]}]},"expected":[[null]],"actual":[[0]],"dialect":{"default_null_order":true},"step_diff":"@@ -9,10 +9,10 @@\n         CTE_SCAN: cte index=24\n         PROJECTION: projections=a, a\n           FILTER: expression=(CAST(b AS VARCHAR) = CAST('0.0' AS VARCHAR))\n-            PROJECTION: projections=#0, #1, #2\n-              FILTER: expression=(limit_rownum \u003c= 1)\n-                PROJECTION: projections=#0, #1, #2, #3\n-                  WINDOW: projections=limit_rownum\n+            PROJECTION: projections=#1, #2, #0\n+              PROJECTION: projections=#0, #[8.0], #[8.1]\n+                HASH_GROUP_BY: aggregates=arg_min_nulls_last(#1, #2); groups=#0\n+                  PROJECTION: projections=a, struct_pack(#[8.0], #[8.1]), a\n                     FILTER: expression=(a = CAST(0 AS INTEGER))\n                       CROSS_PRODUCT\n                         SEQ_SCAN: table=memory.main.t1; type=Sequential Scan\n"}}

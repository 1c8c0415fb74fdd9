-- planfuzz case, format 1
-- id: b2866c31c2
-- target: duckdb-shell
-- version: 2.0.1
-- dialect: duckdb
-- verdict: wrong-result
-- reason: 2 rows are extra
-- blame: build_side_probe_side
-- step: build_side_probe_side
-- step is: proved
-- needs: a recursive CTE, TRY_CAST, EXISTS, an outer join, the type HUGEINT, a filter
-- seed: 101
-- index: 72990
-- expected: 2 rows
--   (0)
--   (0)
-- actual: 4 rows
--   (0)
--   (0)
--   (1)
--   (1)

CREATE TABLE u (b INTEGER);
INSERT INTO u VALUES (0), (0);

WITH RECURSIVE rec AS (
  SELECT b FROM u
  UNION ALL
  SELECT 1
  FROM (
    SELECT b
    FROM rec
    WHERE EXISTS (SELECT u.b, u_2.b FROM u RIGHT JOIN u AS u_2 ON TRUE)
  ) AS q1
  WHERE b = 0
)
SELECT b
FROM rec
WHERE TRY_CAST(-1 AS HUGEINT) < TRY_CAST(0 AS HUGEINT);

-- planfuzz data: {"sql":"a2344275de0c7687","sum":"cdbfceffbd7d97f8","data":{"case":{"query":{"filter":{"cond":{"args":[{"args":[{"op":"literal","type":"INTEGER","value":-1}],"name":"try_cast","op":"native","type":"ENGINE(HUGEINT)"},{"args":[{"op":"literal","type":"INTEGER","value":0}],"name":"try_cast","op":"native","type":"ENGINE(HUGEINT)"}],"op":"\u003c","type":"BOOLEAN"},"input":{"recursive":{"all":true,"anchor":{"scan":{"cols":[{"id":27,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"u"}},"cols":[{"id":26,"name":"r","type":"INTEGER"}],"id":2,"name":"rec","step":{"project":{"input":{"filter":{"cond":{"args":[{"id":34,"name":"r","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":0}],"op":"=","type":"BOOLEAN"},"input":{"filter":{"cond":{"op":"exists","query":{"join":{"kind":"right","left":{"scan":{"cols":[{"id":40,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"u"}},"on":{"op":"literal","type":"BOOLEAN","value":true},"right":{"scan":{"cols":[{"id":45,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"u"}}}},"type":"BOOLEAN"},"input":{"cte_ref":{"cols":[{"id":34,"name":"r","type":"INTEGER"}],"id":2}}}}}},"items":[{"col":{"id":32,"name":"k","type":"INTEGER"},"expr":{"op":"literal","type":"INTEGER","value":1}}]}}}}}},"tables":[{"columns":[{"name":"b","type":"INTEGER"}],"name":"u","rows":[[0],[0]]}]},"expected":[[0],[0]],"actual":[[0],[0],[1],[1]],"step_diff":"@@ -6,12 +6,13 @@\n         PROJECTION: projections=b\n           FILTER: expression=SUBQUERY\n             CROSS_PRODUCT\n-              REC_CTE_SCAN: cte index=1\n               PROJECTION: projections=(#0 = 1)\n                 UNGROUPED_AGGREGATE: aggregates=count_star()\n                   STREAMING_LIMIT: limit=1\n-                    BLOCKWISE_NL_JOIN: condition=true; join type=RIGHT\n-                      SEQ_SCAN: table=memory.main.u; type=Sequential Scan\n-                      SEQ_SCAN: table=memory.main.u; type=Sequential Scan\n+                    PROJECTION: projections=b, b\n+                      BLOCKWISE_NL_JOIN: condition=true; join type=LEFT\n+                        SEQ_SCAN: table=memory.main.u; type=Sequential Scan\n+                        SEQ_SCAN: table=memory.main.u; type=Sequential Scan\n+              REC_CTE_SCAN: cte index=1\n   FILTER: expression=(TRY_CAST(-1 AS HUGEINT) \u003c TRY_CAST(0 AS HUGEINT))\n     CTE_SCAN: cte index=0\n"}}

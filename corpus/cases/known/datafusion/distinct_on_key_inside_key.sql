-- known: distinct_on_key_inside_key
-- planfuzz case, format 1
-- id: 19979038ef
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- blame: simplify_expressions
-- step: simplify_expressions
-- step is: proved
-- needs: DISTINCT ON, CASE or COALESCE, an empty table
-- seed: 13
-- index: 245
-- error: "Optimizer rule 'simplify_expressions' failed\ncaused by\nSchema error: No field named u.c.\nValid fields are \"coalesce(Int64(0),Int64(0))\", \"first_value(u.c) ORDER BY [Int32(0) AS coalesce(Int64(0),Int64(0)) ASC NULLS LAST, CASE WHEN u.c IS NOT NULL THEN u.c ELSE Int32(0) END AS coalesce(u.c,Int64(0)) ASC NULLS LAST, u.c ASC NULLS LAST]\"."

CREATE TABLE u (c INTEGER);

SELECT DISTINCT ON (coalesce(CAST(0 AS INTEGER), CAST(0 AS INTEGER)), coalesce(c, CAST(0 AS INTEGER))) c
FROM u
ORDER BY
  coalesce(CAST(0 AS INTEGER), CAST(0 AS INTEGER)),
  coalesce(c, CAST(0 AS INTEGER)),
  c;

-- planfuzz data: {"sql":"25a3a176dfc5450e","sum":"bf28d6fbcf4cba07","data":{"case":{"query":{"distinct_on":{"input":{"scan":{"cols":[{"id":1,"name":"c","type":"INTEGER"}],"sources":["c"],"table":"u"}},"on":[{"args":[{"op":"literal","type":"INTEGER","value":0},{"op":"literal","type":"INTEGER","value":0}],"op":"coalesce","type":"INTEGER"},{"args":[{"id":1,"name":"c","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":0}],"op":"coalesce","type":"INTEGER"}],"order":[{"expr":{"id":1,"name":"c","op":"column","type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"c","type":"INTEGER"}],"name":"u"}]},"dialect":{"default_null_order":true},"step_diff":"@@ -1,5 +1,2 @@\n-Projection: first_value(u.c) ORDER BY [Int32(0) AS coalesce(Int64(0),Int64(0)) ASC NULLS LAST, CASE WHEN u.c IS NOT NULL THEN u.c ELSE Int32(0) END AS coalesce(u.c,Int64(0)) ASC NULLS LAST, u.c ASC NULLS LAST] AS c\n-  Projection: coalesce(Int64(0),Int64(0)), coalesce(u.c,Int64(0)), first_value(u.c) ORDER BY [Int32(0) AS coalesce(Int64(0),Int64(0)) ASC NULLS LAST, CASE WHEN u.c IS NOT NULL THEN u.c ELSE Int32(0) END AS coalesce(u.c,Int64(0)) ASC NULLS LAST, u.c ASC NULLS LAST]\n-    Sort: coalesce(Int64(0),Int64(0)) AS coalesce(Int64(0),Int64(0)) ASC NULLS LAST, CASE WHEN u.c IS NOT NULL THEN u.c ELSE coalesce(Int64(0),Int64(0)) END AS coalesce(u.c,Int64(0)) ASC NULLS LAST\n-      Aggregate: groupBy=[[Int32(0) AS coalesce(Int64(0),Int64(0)), CASE WHEN u.c IS NOT NULL THEN u.c ELSE Int32(0) END AS coalesce(u.c,Int64(0))]], aggr=[[first_value(u.c) ORDER BY [Int32(0) AS coalesce(Int64(0),Int64(0)) ASC NULLS LAST, CASE WHEN u.c IS NOT NULL THEN u.c ELSE Int32(0) END AS coalesce(u.c,Int64(0)) ASC NULLS LAST, u.c ASC NULLS LAST]]]\n-        TableScan: u\n+Schema error: No field named u.c.\n+Valid fields are \"coalesce(Int64(0),Int64(0))\", \"coalesce(u.c,Int64(0))\", \"first_value(u.c) ORDER BY [Int32(0) AS coalesce(Int64(0),Int64(0)) ASC NULLS LAST, CASE WHEN u.c IS NOT NULL THEN u.c ELSE Int32(0) END AS coalesce(u.c,Int64(0)) ASC NULLS LAST, u.c ASC NULLS LAST]\".\n"}}

-- planfuzz case, format 1
-- id: 0ceba763a9
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- blame: eliminate_group_by_constant
-- step: eliminate_group_by_constant
-- step is: proved
-- needs: an aggregation, a cast, an empty table
-- seed: 1
-- index: 76
-- error: "Optimizer rule 'eliminate_group_by_constant' failed\ncaused by\nError during planning: Projections require unique expression names but the expression \"t.b\" at position 0 and \"CAST(t.b AS Int32)\" at position 1 have the same name. Consider aliasing (\"AS\") one of them."

CREATE TABLE t (b INTEGER);

SELECT b, CAST(b AS INTEGER) AS n
FROM t
GROUP BY b, CAST(b AS INTEGER);

-- planfuzz data: {"sql":"7d6539ea99ff02fb","sum":"6426cfce4bf5569b","data":{"case":{"query":{"aggregate":{"input":{"scan":{"cols":[{"id":2,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"t"}},"keys":[{"col":{"id":12,"name":"b","type":"INTEGER"},"expr":{"id":2,"name":"b","op":"column","type":"INTEGER"}},{"col":{"id":13,"name":"n","type":"INTEGER"},"expr":{"args":[{"id":2,"name":"b","op":"column","type":"INTEGER"}],"op":"cast","type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"b","type":"INTEGER"}],"name":"t"}]},"step_diff":"@@ -1,3 +1 @@\n-Projection: t.b, t.b AS n\n-  Aggregate: groupBy=[[t.b, CAST(t.b AS Int32)]], aggr=[[]]\n-    TableScan: t\n+Error during planning: Projections require unique expression names but the expression \"t.b\" at position 0 and \"CAST(t.b AS Int32)\" at position 1 have the same name. Consider aliasing (\"AS\") one of them.\n"}}

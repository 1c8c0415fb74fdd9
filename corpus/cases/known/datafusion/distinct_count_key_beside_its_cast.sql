-- known: distinct_count_key_beside_its_cast
-- planfuzz case, format 1
-- id: e85598cb5b
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- blame: single_distinct_aggregation_to_group_by
-- step: single_distinct_aggregation_to_group_by
-- step is: proved
-- needs: DISTINCT in an aggregate, an aggregation, a cast, a computed key that sorts or groups, an empty table
-- seed: 272
-- index: 2999
-- error: "Optimizer rule 'single_distinct_aggregation_to_group_by' failed\ncaused by\nError during planning: Projections require unique expression names but the expression \"group_alias_0 AS v.a\" at position 0 and \"v.a\" at position 1 have the same name. Consider aliasing (\"AS\") one of them."

CREATE TABLE v (a INTEGER);

SELECT CAST(a AS INTEGER) AS s, a, count(DISTINCT a) AS x
FROM v
GROUP BY CAST(a AS INTEGER), a;

-- planfuzz data: {"sql":"0e9af1c4deb38964","sum":"eebc34efd4dd8f40","data":{"case":{"query":{"aggregate":{"aggs":[{"args":[{"id":5,"name":"a","op":"column","type":"INTEGER"}],"col":{"id":8,"name":"x","type":"BIGINT"},"distinct":true,"func":"count"}],"input":{"scan":{"cols":[{"id":5,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"v"}},"keys":[{"col":{"id":6,"name":"s","type":"INTEGER"},"expr":{"args":[{"id":5,"name":"a","op":"column","type":"INTEGER"}],"op":"cast","type":"INTEGER"}},{"col":{"id":7,"name":"a","type":"INTEGER"},"expr":{"id":5,"name":"a","op":"column","type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"name":"v"}]},"step_diff":"@@ -1,3 +1 @@\n-Projection: v.a AS s, v.a, count(DISTINCT v.a) AS x\n-  Aggregate: groupBy=[[CAST(v.a AS Int32), v.a]], aggr=[[count(DISTINCT v.a)]]\n-    TableScan: v\n+Error during planning: Projections require unique expression names but the expression \"group_alias_0 AS v.a\" at position 0 and \"v.a\" at position 1 have the same name. Consider aliasing (\"AS\") one of them.\n"}}

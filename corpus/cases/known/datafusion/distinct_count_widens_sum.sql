-- known: distinct_count_widens_sum
-- planfuzz case, format 1
-- id: 2509c0d1e7
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: new-error
-- reason: only the optimized run fails
-- blame: simplify_expressions, single_distinct_aggregation_to_group_by
-- step: single_distinct_aggregation_to_group_by
-- step is: proved
-- needs: DISTINCT in an aggregate, IS [NOT] DISTINCT FROM, an aggregation, a call of sum, an empty table, a filter
-- seed: 42
-- index: 2268
-- error: Arrow error: Invalid argument error: Invalid comparison operation: Decimal128(24, 1) IS NOT DISTINCT FROM Decimal128(14, 1)

CREATE TABLE t (a INTEGER, x DECIMAL(4,1));

SELECT sum(x), count(DISTINCT a)
FROM t
HAVING sum(x) IS NOT DISTINCT FROM CAST(0.0 AS DECIMAL(38,1));

-- planfuzz data: {"sql":"24292b1901b3826f","sum":"21152ca0fe76c4a6","data":{"case":{"query":{"filter":{"cond":{"args":[{"id":6,"name":"s","op":"column","type":"DECIMAL(38,1)"},{"op":"literal","type":"DECIMAL(38,1)","value":{"decimal":"0.0"}}],"op":"is_not_distinct","type":"BOOLEAN"},"input":{"aggregate":{"aggs":[{"args":[{"id":8,"name":"x","op":"column","type":"DECIMAL(4,1)"}],"col":{"id":6,"name":"s","type":"DECIMAL(38,1)"},"func":"sum"},{"args":[{"id":5,"name":"a","op":"column","type":"INTEGER"}],"col":{"id":7,"name":"w","type":"BIGINT"},"distinct":true,"func":"count"}],"input":{"scan":{"cols":[{"id":5,"name":"a","type":"INTEGER"},{"id":8,"name":"x","type":"DECIMAL(4,1)"}],"sources":["a","x"],"table":"t"}}}}}},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"x","type":"DECIMAL(4,1)"}],"name":"t"}]},"dialect":{"alias_computed":false},"step_diff":"@@ -1,4 +1,6 @@\n Projection: sum(t.x) AS s, count(DISTINCT t.a) AS w\n   Filter: sum(t.x) IS NOT DISTINCT FROM Decimal128(0.0,14,1)\n-    Aggregate: groupBy=[[]], aggr=[[sum(t.x), count(DISTINCT t.a)]]\n-      TableScan: t\n+    Projection: sum(alias2) AS sum(t.x), count(alias1) AS count(DISTINCT t.a)\n+      Aggregate: groupBy=[[]], aggr=[[sum(alias2), count(alias1)]]\n+        Aggregate: groupBy=[[t.a AS alias1]], aggr=[[sum(t.x) AS alias2]]\n+          TableScan: t\n"}}

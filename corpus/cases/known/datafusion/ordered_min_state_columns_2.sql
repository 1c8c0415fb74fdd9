-- known: ordered_min_state_columns
-- planfuzz case, format 1
-- id: b926c71d7f
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: new-error
-- reason: only the optimized run fails
-- blame: datafusion.optimizer.join_reordering
-- step: join_selection
-- step is: suspected
-- needs: ORDER BY in an aggregate, an aggregate without GROUP BY, an aggregation, a join
-- seed: 272
-- index: 370
-- error: Arrow error: Invalid argument error: number of columns(1) must match number of fields(2) in schema
-- expected: 1 row
--   (0)

CREATE TABLE t (c INTEGER) AS SELECT CAST(0 AS INTEGER) AS c
UNION ALL
SELECT CAST(0 AS INTEGER) AS c;
CREATE TABLE u (b INTEGER) AS VALUES (0);

SELECT min(u.b ORDER BY t.c) FROM t CROSS JOIN u;

-- planfuzz data: {"sql":"206693d3dd7c9ff2","sum":"59113e4769483cbd","data":{"case":{"query":{"aggregate":{"aggs":[{"args":[{"id":2,"name":"b","op":"column","type":"INTEGER"}],"col":{"id":9,"name":"y","type":"INTEGER"},"func":"min","order":[{"expr":{"id":5,"name":"c","op":"column","type":"INTEGER"}}]}],"input":{"join":{"kind":"cross","left":{"scan":{"cols":[{"id":5,"name":"c","type":"INTEGER"}],"sources":["c"],"table":"t"}},"right":{"scan":{"cols":[{"id":2,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"u"}}}}}},"tables":[{"columns":[{"name":"c","type":"INTEGER"}],"name":"t","partitions":2,"rows":[[0],[0]]},{"columns":[{"name":"b","type":"INTEGER"}],"name":"u","rows":[[0]]}]},"expected":[[0]],"dialect":[{"default_null_order":true},{"alias_computed":false}],"step_diff":"@@ -2,6 +2,7 @@\n   ProjectionExec: expr=[min(u.b) ORDER BY [t.c ASC NULLS LAST]@0 as min(u.b) ORDER BY [t.c ASC NULLS LAST]]\n     AggregateExec: mode=Final, gby=[], aggr=[min(u.b) ORDER BY [t.c ASC NULLS LAST]]\n       AggregateExec: mode=Partial, gby=[], aggr=[min(u.b) ORDER BY [t.c ASC NULLS LAST]]\n-        CrossJoinExec\n-          DataSourceExec: partitions=2, partition_sizes=[1, 1]\n-          DataSourceExec: partitions=1, partition_sizes=[1]\n+        ProjectionExec: expr=[c@1 as c, b@0 as b]\n+          CrossJoinExec\n+            DataSourceExec: partitions=1, partition_sizes=[1]\n+            DataSourceExec: partitions=2, partition_sizes=[1, 1]\n"}}

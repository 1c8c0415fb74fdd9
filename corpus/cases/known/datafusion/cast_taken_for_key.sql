-- known: cast_taken_for_key
-- planfuzz case, format 1
-- id: a761114351
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is missing and 2 rows are extra
-- suspects: OutputRequirements, CombinePartialFinalAggregate
-- step: CombinePartialFinalAggregate
-- step is: suspected
-- needs: DISTINCT in an aggregate, an aggregation, a key, a cast, a NOT NULL column
-- seed: 41
-- index: 2750
-- expected: 1 row
--   (true, 2)
-- actual: 2 rows
--   (true, 1)
--   (true, 1)

CREATE TABLE u (a INTEGER NOT NULL, d INTEGER, PRIMARY KEY (a)) AS VALUES (1, 1), (2, 0);

SELECT CAST(a AS BOOLEAN), count(DISTINCT a)
FROM u
GROUP BY CAST(a AS BOOLEAN);

-- planfuzz data: {"sql":"637468a62e7693bf","sum":"06fe3023b7aee72a","data":{"case":{"query":{"aggregate":{"aggs":[{"args":[{"id":5,"name":"a","op":"column","type":"INTEGER"}],"col":{"id":10,"name":"z","type":"BIGINT"},"distinct":true,"func":"count"}],"input":{"scan":{"cols":[{"id":5,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"u"}},"keys":[{"col":{"id":9,"name":"y","type":"BOOLEAN"},"expr":{"args":[{"id":5,"name":"a","op":"column","type":"INTEGER"}],"op":"cast","type":"BOOLEAN"}}]}},"tables":[{"columns":[{"name":"a","not_null":true,"type":"INTEGER"},{"name":"d","type":"INTEGER"}],"keys":[{"columns":["a"],"source":"primary"}],"name":"u","rows":[[1,1],[2,0]]}]},"expected":[[true,2]],"actual":[[true,1],[true,1]],"dialect":{"alias_computed":false},"step_diff":"@@ -1,5 +1,4 @@\n OutputRequirementExec: order_by=[], dist_by=Unspecified\n   ProjectionExec: expr=[u.a@0 as y, count(DISTINCT u.a)@2 as z]\n-    AggregateExec: mode=Final, gby=[u.a@0 as u.a, d@1 as d], aggr=[count(DISTINCT u.a)]\n-      AggregateExec: mode=Partial, gby=[CAST(a@0 AS Boolean) as u.a, d@1 as d], aggr=[count(DISTINCT u.a)]\n-        DataSourceExec: partitions=1, partition_sizes=[1]\n+    AggregateExec: mode=Single, gby=[CAST(a@0 AS Boolean) as u.a, d@1 as d], aggr=[count(DISTINCT u.a)]\n+      DataSourceExec: partitions=1, partition_sizes=[1]\n"}}

-- known: in_subquery_over_empty_aggregate
-- planfuzz case, format 1
-- id: 8e6a4213cd
-- target: spark
-- version: 4.3.0
-- dialect: spark
-- verdict: wrong-result
-- reason: 1 row is missing and 1 row is extra
-- blame: CollapseProject
-- step: CollapseProject
-- step is: suspected
-- needs: an aggregation, IN or ANY over a subquery, an empty table
-- seed: 2
-- index: 75
-- expected: 1 row
--   (false)
-- actual: 1 row
--   (NULL)

SET spark.sql.optimizer.excludedRules = org.apache.spark.sql.catalyst.optimizer.ConvertToLocalRelation;
CREATE TEMPORARY VIEW t1 AS
SELECT CAST(NULL AS INTEGER) AS c WHERE FALSE;

SELECT 0 IN (SELECT c FROM t1)
FROM (SELECT count(*) AS x FROM t1) AS q1;

-- planfuzz data: {"sql":"f81bf40c26dbbe6a","sum":"f782c0fb17f67525","data":{"case":{"query":{"project":{"input":{"aggregate":{"aggs":[{"col":{"id":19,"name":"x","type":"BIGINT"},"func":"count"}],"input":{"scan":{"cols":[{"id":1,"name":"c","type":"INTEGER"}],"sources":["c"],"table":"t1"}}}},"items":[{"col":{"id":29,"name":"x","type":"BOOLEAN"},"expr":{"args":[{"op":"literal","type":"INTEGER","value":0}],"name":"=","op":"any","query":{"scan":{"cols":[{"id":27,"name":"c","type":"INTEGER"}],"sources":["c"],"table":"t1"}},"type":"BOOLEAN"}}]}},"tables":[{"columns":[{"name":"c","type":"INTEGER"}],"name":"t1"}]},"expected":[[false]],"actual":[[null]],"step_diff":"@@ -1,9 +1,7 @@\n-Project [0 IN (list#1 []) AS (0 IN (listquery()))#2]\n+Aggregate [0 IN (list#1 []) AS (0 IN (listquery()))#2]\n :  +- Project [cast(cast(null as int) as int) AS c#3]\n :     +- Filter false\n :        +- OneRowRelation\n-+- Aggregate [count(1) AS x#5L]\n-   +- Project [cast(c#7 as int) AS c#6]\n-      +- Project [cast(null as int) AS c#7]\n-         +- Filter false\n-            +- OneRowRelation\n++- Project [cast(cast(null as int) as int) AS c#6]\n+   +- Filter false\n+      +- OneRowRelation\n"}}

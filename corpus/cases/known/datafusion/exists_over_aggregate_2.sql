-- planfuzz case, format 1
-- id: 2421a0da45
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is missing
-- suspects: decorrelate_predicate_subquery, OutputRequirements, CombinePartialFinalAggregate, ProjectionPushdown
-- seed: 11
-- index: 233
-- expected: 1 row
--   (NULL)
-- actual: no rows

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t (b STRUCT<x INTEGER, y INTEGER, z STRUCT<x INTEGER, y INTEGER> >) AS VALUES (CAST(NULL AS STRUCT<x INTEGER, y INTEGER, z STRUCT<x INTEGER, y INTEGER> >));
CREATE TABLE u (c INTEGER);

SELECT b
FROM t
WHERE EXISTS (SELECT count(*) AS z FROM u WHERE u.c = t.b['x']);

-- planfuzz data: {"sql":"2f4b54b8ef7db9e7","sum":"12a0a0ce08c53c3f","data":{"case":{"query":{"filter":{"cond":{"op":"exists","query":{"aggregate":{"aggs":[{"col":{"id":10,"name":"z","type":"BIGINT"},"func":"count"}],"input":{"filter":{"cond":{"args":[{"id":9,"name":"c","op":"column","type":"INTEGER"},{"args":[{"id":2,"name":"b","op":"column","type":"STRUCT(\"x\" INTEGER, \"y\" INTEGER, \"z\" STRUCT(\"x\" INTEGER, \"y\" INTEGER))"}],"name":"x","op":"field","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":9,"name":"c","type":"INTEGER"}],"sources":["c"],"table":"u"}}}}}},"type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":2,"name":"b","type":"STRUCT(\"x\" INTEGER, \"y\" INTEGER, \"z\" STRUCT(\"x\" INTEGER, \"y\" INTEGER))"}],"sources":["b"],"table":"t"}}}},"tables":[{"columns":[{"name":"b","type":"STRUCT(\"x\" INTEGER, \"y\" INTEGER, \"z\" STRUCT(\"x\" INTEGER, \"y\" INTEGER))"}],"name":"t","rows":[[null]]},{"columns":[{"name":"c","type":"INTEGER"}],"name":"u"}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[null]]}}

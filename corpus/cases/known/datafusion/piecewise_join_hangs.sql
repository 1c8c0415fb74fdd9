-- planfuzz case, format 1
-- id: 2121342f64
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: hang
-- reason: the query does not end, and the unoptimized one is quick
-- blame: datafusion.execution.batch_size, datafusion.optimizer.enable_piecewise_merge_join
-- seed: 25
-- index: 1622
-- error: timed out

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t (a INTEGER, b VARCHAR) AS SELECT CAST(NULL AS INTEGER) AS a, CAST(NULL AS VARCHAR) AS b
UNION ALL
SELECT CAST(2 AS INTEGER) AS a, CAST(NULL AS VARCHAR) AS b
UNION ALL
SELECT CAST(NULL AS INTEGER) AS a, CAST('1' AS VARCHAR) AS b;
CREATE TABLE u (a INTEGER) AS VALUES (1), (2), (1), (2);
SET datafusion.execution.batch_size = 1;
SET datafusion.optimizer.enable_piecewise_merge_join = true;

SELECT t.a, t.b
FROM t
LEFT JOIN (
  SELECT a, b, count(*) AS w, sum(a) AS x
  FROM t
  GROUP BY a, b
  HAVING sum(a) = 2
) AS q1 ON t.b >= substring(q1.b, 1);

-- planfuzz data: {"sql":"b091e6bc3f984137","sum":"829305ecf07dc833","data":{"case":{"query":{"project":{"input":{"join":{"kind":"left","left":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"},{"id":2,"name":"b","type":"VARCHAR"}],"sources":["a","b"],"table":"t"}},"on":{"args":[{"id":2,"name":"b","op":"column","type":"VARCHAR"},{"args":[{"id":6,"name":"b","op":"column","type":"VARCHAR"},{"op":"literal","type":"BIGINT","value":1}],"name":"substring","op":"native","type":"VARCHAR"}],"op":"\u003e=","type":"BOOLEAN"},"right":{"filter":{"cond":{"args":[{"id":8,"name":"x","op":"column","type":"BIGINT"},{"op":"literal","type":"BIGINT","value":2}],"op":"=","type":"BOOLEAN"},"input":{"aggregate":{"aggs":[{"col":{"id":7,"name":"w","type":"BIGINT"},"func":"count"},{"args":[{"id":3,"name":"a","op":"column","type":"INTEGER"}],"col":{"id":8,"name":"x","type":"BIGINT"},"func":"sum"}],"input":{"scan":{"cols":[{"id":3,"name":"a","type":"INTEGER"},{"id":4,"name":"b","type":"VARCHAR"}],"sources":["a","b"],"table":"t"}},"keys":[{"col":{"id":5,"name":"a","type":"INTEGER"},"expr":{"id":3,"name":"a","op":"column","type":"INTEGER"}},{"col":{"id":6,"name":"b","type":"VARCHAR"},"expr":{"id":4,"name":"b","op":"column","type":"VARCHAR"}}]}}}}}},"items":[{"col":{"id":1,"name":"a","type":"INTEGER"},"expr":{"id":1,"name":"a","op":"column","type":"INTEGER"}},{"col":{"id":2,"name":"b","type":"VARCHAR"},"expr":{"id":2,"name":"b","op":"column","type":"VARCHAR"}}]}},"settings":{"datafusion.execution.batch_size":"1","datafusion.optimizer.enable_piecewise_merge_join":"true"},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"VARCHAR"}],"name":"t","partitions":3,"rows":[[null,null],[2,null],[null,"1"]]},{"columns":[{"name":"a","type":"INTEGER"}],"name":"u","rows":[[1],[2],[1],[2]]}]},"presets":{"datafusion.execution.target_partitions":"1"}}}

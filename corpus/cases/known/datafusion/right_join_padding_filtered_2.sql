-- planfuzz case, format 1
-- id: 9047eb3570
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 5 rows are missing
-- blame: datafusion.optimizer.join_reordering, extract_equijoin_predicate
-- seed: 45
-- index: 2584
-- expected: 5 rows
--   (NULL, NULL, 0, 0)
--   (NULL, NULL, 0, 0)
--   (NULL, NULL, 0, 0)
--   (NULL, NULL, 0, 0)
--   (NULL, NULL, 0, 0)
-- actual: no rows

SET datafusion.execution.target_partitions = 1;
COPY (
  SELECT * FROM (
    VALUES
      (CAST(0 AS SMALLINT), CAST(0 AS SMALLINT)),
      (CAST(0 AS SMALLINT), CAST(0 AS SMALLINT)),
      (CAST(0 AS SMALLINT), CAST(0 AS SMALLINT)),
      (CAST(0 AS SMALLINT), CAST(0 AS SMALLINT)),
      (CAST(0 AS SMALLINT), CAST(0 AS SMALLINT))
  ) AS v(b, c)
) TO 't-files/0.parquet';
COPY (SELECT CAST(0 AS SMALLINT) AS b, CAST(-8 AS SMALLINT) AS c) TO 't-files/1.parquet';
CREATE EXTERNAL TABLE t (b SMALLINT, c SMALLINT)
STORED AS PARQUET LOCATION 't-files/';

SELECT q1.b, q1.c, q2.b AS b_2, q2.c AS c_2
FROM (SELECT b, c FROM t WHERE b IS NULL) AS q1
RIGHT JOIN (SELECT b, c FROM t WHERE c = 0) AS q2 ON q1.b = q2.b
WHERE q1.b IS NULL;

-- planfuzz data: {"sql":"9bb672f98ea9ec1a","sum":"b7742cdc952eac24","data":{"case":{"query":{"filter":{"cond":{"args":[{"id":2,"name":"b","op":"column","type":"SMALLINT"}],"op":"is_null","type":"BOOLEAN"},"input":{"join":{"kind":"right","left":{"filter":{"cond":{"args":[{"id":2,"name":"b","op":"column","type":"SMALLINT"}],"op":"is_null","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":2,"name":"b","type":"SMALLINT"},{"id":3,"name":"c","type":"SMALLINT"}],"sources":["b","c"],"table":"t"}}}},"on":{"args":[{"id":2,"name":"b","op":"column","type":"SMALLINT"},{"id":5,"name":"b","op":"column","type":"SMALLINT"}],"op":"=","type":"BOOLEAN"},"right":{"filter":{"cond":{"args":[{"id":6,"name":"c","op":"column","type":"SMALLINT"},{"op":"literal","type":"SMALLINT","value":0}],"op":"=","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":5,"name":"b","type":"SMALLINT"},{"id":6,"name":"c","type":"SMALLINT"}],"sources":["b","c"],"table":"t"}}}}}}}},"tables":[{"columns":[{"name":"b","type":"SMALLINT"},{"name":"c","type":"SMALLINT"}],"files":[{"columns":[{"name":"b","type":"SMALLINT"},{"name":"c","type":"SMALLINT"}],"rows":[[0,0],[0,0],[0,0],[0,0],[0,0]]},{"columns":[{"name":"b","type":"SMALLINT"},{"name":"c","type":"SMALLINT"}],"rows":[[0,-8]]}],"name":"t","rows":[[0,0],[0,0],[0,0],[0,0],[0,0],[0,-8]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[null,null,0,0],[null,null,0,0],[null,null,0,0],[null,null,0,0],[null,null,0,0]]}}

-- planfuzz case, format 1
-- id: bd67ea71ba
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- blame: datafusion.optimizer.filter_null_join_keys, extract_equijoin_predicate, filter_null_join_keys, push_down_filter
-- seed: 25
-- index: 1490
-- error: panic: index out of bounds: the len is 2 but the index is 2

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t1 (b BOOLEAN);
SET datafusion.optimizer.filter_null_join_keys = true;

SELECT b
FROM t1
WHERE EXISTS (
  SELECT *
  FROM (
    SELECT b, min(CAST(0 AS INTEGER)) AS p
    FROM t1 AS t1_2
    GROUP BY b
    HAVING (min(CAST(0 AS INTEGER)) IS NULL) = t1.b
  ) AS q1
  WHERE q1.b = t1.b
);

-- planfuzz data: {"sql":"902b18090cef60c8","sum":"aeee3fe9e04eff34","data":{"case":{"query":{"filter":{"cond":{"op":"exists","query":{"filter":{"cond":{"args":[{"id":23,"name":"b","op":"column","type":"BOOLEAN"},{"id":16,"name":"b","op":"column","type":"BOOLEAN"}],"op":"=","type":"BOOLEAN"},"input":{"filter":{"cond":{"args":[{"args":[{"id":25,"name":"p","op":"column","type":"INTEGER"}],"op":"is_null","type":"BOOLEAN"},{"id":16,"name":"b","op":"column","type":"BOOLEAN"}],"op":"=","type":"BOOLEAN"},"input":{"aggregate":{"aggs":[{"args":[{"op":"literal","type":"INTEGER","value":0}],"col":{"id":25,"name":"p","type":"INTEGER"},"func":"min"}],"input":{"scan":{"cols":[{"id":20,"name":"b","type":"BOOLEAN"}],"sources":["b"],"table":"t1"}},"keys":[{"col":{"id":23,"name":"b","type":"BOOLEAN"},"expr":{"id":20,"name":"b","op":"column","type":"BOOLEAN"}}]}}}}}},"type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":16,"name":"b","type":"BOOLEAN"}],"sources":["b"],"table":"t1"}}}},"settings":{"datafusion.optimizer.filter_null_join_keys":"true"},"tables":[{"columns":[{"name":"b","type":"BOOLEAN"}],"name":"t1"}]},"presets":{"datafusion.execution.target_partitions":"1"}}}

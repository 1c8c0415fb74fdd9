-- planfuzz case, format 1
-- id: 437a005240
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-distribution
-- reason: this answer has probability 0.25 but came in 23 of 38 runs
-- blame: push_down_filter
-- seed: 11
-- index: 658

SET datafusion.execution.target_partitions = 1;
CREATE TABLE u (b INTEGER) AS VALUES (0);

SELECT *
FROM (
  SELECT b, unnest([CAST(0 AS INTEGER), CAST(0 AS INTEGER)]) AS q
  FROM u
) AS q1
WHERE random() < 0.5;

-- planfuzz data: {"sql":"198eacf57de225ae","sum":"200ac0e838d31d7c","data":{"case":{"query":{"filter":{"cond":{"args":[{"op":"random","type":"DOUBLE"},{"op":"literal","type":"DOUBLE","value":{"double":"0.5"}}],"op":"\u003c","type":"BOOLEAN"},"input":{"unnest":{"col":{"id":4,"name":"q","type":"INTEGER"},"input":{"scan":{"cols":[{"id":2,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"u"}},"list":{"args":[{"op":"literal","type":"INTEGER","value":0},{"op":"literal","type":"INTEGER","value":0}],"op":"list","type":"INTEGER[]"}}}}},"tables":[{"columns":[{"name":"b","type":"INTEGER"}],"name":"u","rows":[[0]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"open":true}}

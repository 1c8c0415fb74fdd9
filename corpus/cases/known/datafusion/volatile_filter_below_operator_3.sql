-- planfuzz case, format 1
-- id: c08037824a
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-distribution
-- reason: this answer has probability 0.0625 but came in 11 of 33 runs
-- blame: push_down_filter
-- seed: 22
-- index: 22

SET datafusion.execution.target_partitions = 1;
CREATE TABLE u (d INTEGER) AS VALUES (0), (0);

SELECT u.d, u_2.d AS d_2
FROM u
CROSS JOIN u AS u_2
WHERE random() < 0.5;

-- planfuzz data: {"sql":"4d43b8e657e7fb0b","sum":"1ec10e9d056d5c0d","data":{"case":{"query":{"filter":{"cond":{"args":[{"op":"random","type":"DOUBLE"},{"op":"literal","type":"DOUBLE","value":{"double":"0.5"}}],"op":"\u003c","type":"BOOLEAN"},"input":{"join":{"kind":"cross","left":{"scan":{"cols":[{"id":1,"name":"d","type":"INTEGER"}],"sources":["d"],"table":"u"}},"right":{"scan":{"cols":[{"id":4,"name":"d","type":"INTEGER"}],"sources":["d"],"table":"u"}}}}}},"tables":[{"columns":[{"name":"d","type":"INTEGER"}],"name":"u","rows":[[0],[0]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"open":true}}

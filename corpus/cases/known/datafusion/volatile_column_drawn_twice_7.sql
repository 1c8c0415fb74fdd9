-- planfuzz case, format 1
-- id: e24e1974e3
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: none of the 2 legal answers; against the nearest, 1 row is extra
-- blame: datafusion.execution.parquet.pushdown_filters
-- seed: 2
-- index: 77
-- expected: no rows, one of several legal answers
-- actual: 1 row
--   (false)

SET datafusion.execution.target_partitions = 1;
COPY (SELECT CAST(0 AS INTEGER) AS a) TO 'u-files/0.parquet';
CREATE EXTERNAL TABLE u (a INTEGER)
STORED AS PARQUET LOCATION 'u-files/';
SET datafusion.execution.parquet.pushdown_filters = true;

SELECT w < 0.5 AS x
FROM (SELECT random() AS w FROM u) AS q1
WHERE w < 0.5;

-- planfuzz data: {"sql":"0709370962666702","sum":"c938683da5bff353","data":{"case":{"query":{"project":{"input":{"filter":{"cond":{"args":[{"id":7,"name":"w","op":"column","type":"DOUBLE"},{"op":"literal","type":"DOUBLE","value":{"double":"0.5"}}],"op":"\u003c","type":"BOOLEAN"},"input":{"project":{"input":{"scan":{"cols":[{"id":5,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"u"}},"items":[{"col":{"id":7,"name":"w","type":"DOUBLE"},"expr":{"op":"random","type":"DOUBLE"}}]}}}},"items":[{"col":{"id":8,"name":"x","type":"BOOLEAN"},"expr":{"args":[{"id":7,"name":"w","op":"column","type":"DOUBLE"},{"op":"literal","type":"DOUBLE","value":{"double":"0.5"}}],"op":"\u003c","type":"BOOLEAN"}}]}},"settings":{"datafusion.execution.parquet.pushdown_filters":"true"},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"files":[{"columns":[{"name":"a","type":"INTEGER"}],"rows":[[0]]}],"name":"u","rows":[[0]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"actual":[[false]],"open":true}}

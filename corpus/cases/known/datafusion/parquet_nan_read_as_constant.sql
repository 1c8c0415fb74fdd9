-- planfuzz case, format 1
-- id: 78ca69942e
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is missing and 1 row is extra
-- suspects: OutputRequirements, ProjectionPushdown
-- seed: 5
-- index: 96
-- expected: 2 rows
--   (nan)
--   (1.0)
-- actual: 2 rows
--   (1.0)
--   (1.0)

SET datafusion.execution.target_partitions = 1;
COPY (SELECT * FROM (VALUES (CAST('NaN' AS DOUBLE)), (1.0)) AS v(b)) TO 't-files/0.parquet';
CREATE EXTERNAL TABLE t (b DOUBLE)
STORED AS PARQUET LOCATION 't-files/';

SELECT b FROM t;

-- planfuzz data: {"sql":"3f871d60a4b98239","sum":"91a7cb2702da0ec2","data":{"case":{"query":{"scan":{"cols":[{"id":8,"name":"b","type":"DOUBLE"}],"sources":["b"],"table":"t"}},"tables":[{"columns":[{"name":"b","type":"DOUBLE"}],"files":[{"columns":[{"name":"b","type":"DOUBLE"}],"rows":[[{"double":"nan"}],[{"double":"1.0"}]]}],"name":"t","rows":[[{"double":"nan"}],[{"double":"1.0"}]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[{"double":"nan"}],[{"double":"1.0"}]],"actual":[[{"double":"1.0"}],[{"double":"1.0"}]]}}

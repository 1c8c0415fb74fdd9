-- planfuzz case, format 1
-- id: 1adfda87c1
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is missing
-- blame: extract_equijoin_predicate
-- seed: 24
-- index: 2282
-- expected: 1 row
--   (NULL, 0, '2')
-- actual: no rows

SET datafusion.execution.target_partitions = 1;
COPY (SELECT CAST(0 AS INTEGER) AS a, CAST('2' AS VARCHAR) AS b) TO 't-files/0.parquet';
CREATE EXTERNAL TABLE t (a INTEGER, b VARCHAR)
STORED AS PARQUET LOCATION 't-files/';

SELECT t.a, t_2.a AS a_2, t_2.b
FROM t
RIGHT JOIN t AS t_2 ON t.a = CAST(t_2.b AS INTEGER)
WHERE t.a IS NULL;

-- planfuzz data: {"sql":"10d21ea94a200b97","sum":"9e51524583288930","data":{"case":{"query":{"filter":{"cond":{"args":[{"id":1,"name":"a","op":"column","type":"INTEGER"}],"op":"is_null","type":"BOOLEAN"},"input":{"join":{"kind":"right","left":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}},"on":{"args":[{"id":1,"name":"a","op":"column","type":"INTEGER"},{"args":[{"id":4,"name":"b","op":"column","type":"VARCHAR"}],"op":"cast","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},"right":{"scan":{"cols":[{"id":3,"name":"a","type":"INTEGER"},{"id":4,"name":"b","type":"VARCHAR"}],"sources":["a","b"],"table":"t"}}}}}},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"VARCHAR"}],"files":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"VARCHAR"}],"rows":[[0,"2"]]}],"name":"t","rows":[[0,"2"]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[null,0,"2"]]}}

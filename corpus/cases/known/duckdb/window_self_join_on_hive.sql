-- planfuzz case, format 1
-- id: e56ed75a7b
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: wrong-result
-- reason: 1 row is missing and 1 row is extra
-- blame: filter_pushdown, window_self_join
-- seed: 44
-- index: 39791
-- expected: 1 row
--   (2020-01-31, 1)
-- actual: 1 row
--   (2020-01-31, 2)

COPY (SELECT CAST(0 AS SMALLINT) AS a, DATE '2020-01-31' AS b) TO 't' (FORMAT parquet, PARTITION_BY (b), FILENAME_PATTERN 'f0_', OVERWRITE_OR_IGNORE);
COPY (SELECT CAST(NULL AS INTEGER) AS a, DATE '2020-03-01' AS b) TO 't' (FORMAT parquet, PARTITION_BY (b), FILENAME_PATTERN 'f1_', OVERWRITE_OR_IGNORE);
CREATE VIEW t AS
SELECT a, b
FROM read_parquet('t/*/*.parquet', hive_types = {'b': 'DATE'}, union_by_name = true);

SELECT b, count(*) OVER (PARTITION BY extract(year FROM DATE '2000-01-01'))
FROM t
WHERE b = DATE '2020-01-31';

-- planfuzz data: {"sql":"c07ac70da9953ccc","sum":"2b70c9953d3a5922","data":{"case":{"query":{"window":{"aggs":[{"col":{"id":3,"name":"p","type":"BIGINT"},"func":"count","partition":[{"args":[{"op":"literal","type":"DATE","value":{"date":10957}}],"op":"year","type":"BIGINT"}]}],"input":{"filter":{"cond":{"args":[{"id":2,"name":"b","op":"column","type":"DATE"},{"op":"literal","type":"DATE","value":{"date":18292}}],"op":"=","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":2,"name":"b","type":"DATE"}],"sources":["b"],"table":"t"}}}}}},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"DATE"}],"files":[{"columns":[{"name":"a","type":"SMALLINT"}],"partition":[{"column":"b","value":{"date":18292}}],"rows":[[0]]},{"columns":[{"name":"a","type":"VARCHAR"}],"partition":[{"column":"b","value":{"date":18322}}],"rows":[[null]]}],"name":"t","rows":[[0,{"date":18292}],[null,{"date":18322}]]}]},"expected":[[{"date":18292},1]],"actual":[[{"date":18292},2]]}}

-- planfuzz case, format 1
-- id: 303ffb81ed
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: crash
-- reason: the engine crashed
-- seed: 41
-- index: 13816
-- error: INTERNAL Error: PhysicalWindow::GetPartitionData: partition columns not supported
-- expected: 1 row
--   (NULL, 2, 1, 1)

COPY (SELECT 'a' AS b, CAST(2 AS BIGINT) AS c) TO 't' (FORMAT parquet, PARTITION_BY (c), FILENAME_PATTERN 'f0_', OVERWRITE_OR_IGNORE);
CREATE VIEW t AS
SELECT CAST(NULL AS BIGINT) AS a, c
FROM read_parquet('t/*/*.parquet', hive_types = {'c': 'BIGINT'});

SELECT
  a,
  c,
  count(*) OVER (PARTITION BY c ORDER BY c NULLS LAST),
  count(*) OVER (PARTITION BY c ORDER BY a NULLS LAST)
FROM t;

-- planfuzz data: {"sql":"9a20012753859bf0","sum":"6f2f1efb5d819fc5","data":{"case":{"query":{"window":{"aggs":[{"col":{"id":5,"name":"r","type":"BIGINT"},"func":"count","order":[{"expr":{"id":3,"name":"c","op":"column","type":"BIGINT"}}],"partition":[{"id":3,"name":"c","op":"column","type":"BIGINT"}]},{"col":{"id":6,"name":"s","type":"BIGINT"},"func":"count","order":[{"expr":{"id":1,"name":"a","op":"column","type":"BIGINT"}}],"partition":[{"id":3,"name":"c","op":"column","type":"BIGINT"}]}],"input":{"scan":{"cols":[{"id":1,"name":"a","type":"BIGINT"},{"id":3,"name":"c","type":"BIGINT"}],"sources":["a","c"],"table":"t"}}}},"tables":[{"columns":[{"name":"a","type":"BIGINT"},{"name":"c","type":"BIGINT"}],"files":[{"columns":[{"name":"b","type":"VARCHAR"}],"partition":[{"column":"c","value":2}],"rows":[["a"]]}],"name":"t","rows":[[null,2]]}]},"expected":[[null,2,1,1]]}}

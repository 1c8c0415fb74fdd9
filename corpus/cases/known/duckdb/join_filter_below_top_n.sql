-- planfuzz case, format 1
-- id: 1d88c90fa8
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: wrong-result
-- reason: 1 row is extra
-- blame: filter_pushdown, join_filter_pushdown, late_materialization, top_n
-- seed: 41
-- index: 13618
-- expected: no rows
-- actual: 1 row
--   (4, 'b')

COPY (SELECT 'a' AS b, CAST(1 AS SMALLINT) AS a) TO 't' (FORMAT parquet, PARTITION_BY (a), FILENAME_PATTERN 'f0_', OVERWRITE_OR_IGNORE);
COPY (SELECT 'b' AS b, CAST(4 AS SMALLINT) AS a) TO 't' (FORMAT parquet, PARTITION_BY (a), FILENAME_PATTERN 'f1_', OVERWRITE_OR_IGNORE);
CREATE VIEW t AS
SELECT a, b
FROM read_parquet('t/*/*.parquet', hive_types = {'a': 'SMALLINT'});
CREATE TABLE t1 (a SMALLINT);
INSERT INTO t1 VALUES (4);

SELECT *
FROM (SELECT a, b FROM t ORDER BY b NULLS LAST LIMIT 1) AS q1
WHERE a IN (SELECT a FROM t1);

-- planfuzz data: {"sql":"01963a78b36ff367","sum":"dbb3937cc7a76131","data":{"case":{"query":{"filter":{"cond":{"args":[{"id":11,"name":"a","op":"column","type":"SMALLINT"}],"name":"=","op":"any","query":{"scan":{"cols":[{"id":6,"name":"a","type":"SMALLINT"}],"sources":["a"],"table":"t1"}},"type":"BOOLEAN"},"input":{"limit":{"count":1,"input":{"scan":{"cols":[{"id":11,"name":"a","type":"SMALLINT"},{"id":12,"name":"b","type":"VARCHAR"}],"sources":["a","b"],"table":"t"}},"order":[{"expr":{"id":12,"name":"b","op":"column","type":"VARCHAR"}}]}}}},"tables":[{"columns":[{"name":"a","type":"SMALLINT"},{"name":"b","type":"VARCHAR"}],"files":[{"columns":[{"name":"b","type":"VARCHAR"}],"partition":[{"column":"a","value":1}],"rows":[["a"]]},{"columns":[{"name":"b","type":"VARCHAR"}],"partition":[{"column":"a","value":4}],"rows":[["b"]]}],"name":"t","rows":[[1,"a"],[4,"b"]]},{"columns":[{"name":"a","type":"SMALLINT"}],"name":"t1","rows":[[4]]}]},"actual":[[4,"b"]]}}

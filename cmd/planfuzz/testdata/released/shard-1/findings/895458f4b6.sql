-- planfuzz case, format 1
-- id: 895458f4b6
-- target: builtin
-- version: 0.1.0
-- dialect: duckdb
-- verdict: wrong-result
-- reason: 1 row is missing
-- blame: adapt_scan_predicate
-- faults: adapt_scan_predicate/no_default
-- seed: 1
-- index: 116
-- expected: 1 row
--   (7)
-- actual: no rows

COPY (SELECT CAST(NULL AS VARIANT) AS b, CAST(7 AS BIGINT) AS c) TO 't-0.parquet';
CREATE VIEW t AS SELECT c FROM read_parquet('t-0.parquet');

SELECT c FROM t WHERE 0 < c;

-- planfuzz data: {"sql":"80c68898f410cf6d","sum":"f5752eab42dfbc13","data":{"case":{"query":{"filter":{"cond":{"args":[{"op":"literal","type":"BIGINT","value":0},{"id":3,"name":"c","op":"column","type":"BIGINT"}],"op":"\u003c","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":3,"name":"c","type":"BIGINT"}],"sources":["c"],"table":"t"}}}},"tables":[{"columns":[{"name":"c","type":"BIGINT"}],"files":[{"columns":[{"name":"b","type":"VARIANT"}],"partition":[{"column":"c","value":7}],"rows":[[null]]}],"name":"t","rows":[[7]]}]},"expected":[[7]]}}

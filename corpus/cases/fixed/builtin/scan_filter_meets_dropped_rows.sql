-- planfuzz case, format 1
-- id: 6954d8dbba
-- target: builtin
-- version: 0.1.0
-- dialect: duckdb
-- verdict: new-error
-- reason: only the optimized plan fails: cannot cast 'a' to INTEGER
-- blame: adapt_scan_predicate
-- seed: 1
-- index: 904

COPY (SELECT * FROM (VALUES (''), ('b')) AS v(b)) TO 't-0.parquet';
CREATE VIEW t AS SELECT b FROM read_parquet('t-0.parquet');

SELECT b
FROM (SELECT b FROM t WHERE b = 'a') AS q
WHERE CAST('a' AS INTEGER) IS NULL;

-- planfuzz data: {"sql":"e6e50bae553d45c1","sum":"1779c4e42937ed87","data":{"case":{"query":{"filter":{"cond":{"args":[{"args":[{"op":"literal","type":"VARCHAR","value":"a"}],"op":"cast","type":"INTEGER"}],"op":"is_null","type":"BOOLEAN"},"input":{"filter":{"cond":{"args":[{"id":5,"name":"b","op":"column","type":"VARCHAR"},{"op":"literal","type":"VARCHAR","value":"a"}],"op":"=","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":5,"name":"b","type":"VARCHAR"}],"sources":["b"],"table":"t"}}}}}},"tables":[{"columns":[{"name":"b","type":"VARCHAR"}],"files":[{"columns":[{"name":"b","type":"VARCHAR"}],"rows":[[""],["b"]]}],"name":"t","rows":[[""],["b"]]}]}}}

-- planfuzz case, format 1
-- id: 1e0a12fe40
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: crash
-- reason: the engine crashed
-- seed: 11
-- index: 264
-- error: INTERNAL Error: Failed to cast expression to type - expression type mismatch
-- expected: 1 row
--   ('a', NULL)

SET TimeZone = 'UTC';
SET threads = 1;
COPY (SELECT 'a' COLLATE NOCASE AS c) TO 't-0.parquet';
CREATE VIEW t AS
SELECT (CAST(c AS VARCHAR) COLLATE NOCASE) AS c
FROM read_parquet('t-0.parquet');

SELECT t.c, t_2.c FROM t ASOF LEFT JOIN t AS t_2 ON t.c < t_2.c;

-- planfuzz data: {"sql":"ed74273f03d45934","sum":"e4f2cf5612b65f1f","data":{"case":{"query":{"as_of_join":{"left":{"scan":{"cols":[{"id":6,"name":"c","type":"VARCHAR COLLATE NOCASE"}],"sources":["c"],"table":"t"}},"nearest":{"args":[{"id":6,"name":"c","op":"column","type":"VARCHAR COLLATE NOCASE"},{"id":9,"name":"c","op":"column","type":"VARCHAR COLLATE NOCASE"}],"op":"\u003c","type":"BOOLEAN"},"on":{"op":"literal","type":"BOOLEAN","value":true},"outer":true,"right":{"scan":{"cols":[{"id":9,"name":"c","type":"VARCHAR COLLATE NOCASE"}],"sources":["c"],"table":"t"}}}},"tables":[{"columns":[{"name":"c","type":"VARCHAR COLLATE NOCASE"}],"files":[{"columns":[{"name":"c","type":"VARCHAR COLLATE NOCASE"}],"rows":[["a"]]}],"name":"t","rows":[["a"]]}]},"presets":{"TimeZone":"UTC","threads":"1"},"expected":[["a",null]]}}

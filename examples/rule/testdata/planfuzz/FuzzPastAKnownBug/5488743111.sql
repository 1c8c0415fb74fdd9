-- known: the guard is dropped on purpose
-- planfuzz case, format 1
-- id: 5488743111
-- target: builtin
-- version: 0.1.0
-- dialect: duckdb
-- verdict: wrong-result
-- reason: 1 row is extra
-- blame: drop_distinct
-- faults: drop_distinct/has_key
-- expected: 1 row
--   (0)
-- actual: 2 rows
--   (0)
--   (0)

CREATE TABLE u (c INTEGER);
INSERT INTO u VALUES (0), (0);

SELECT DISTINCT c FROM u;

-- planfuzz data: {"sql":"9b0265aa107a2e10","sum":"498cd73377334f03","data":{"case":{"query":{"distinct":{"input":{"scan":{"cols":[{"id":3,"name":"c","type":"INTEGER"}],"sources":["c"],"table":"u"}}}},"tables":[{"columns":[{"name":"c","type":"INTEGER"}],"name":"u","rows":[[0],[0]]}]},"expected":[[0]],"actual":[[0],[0]]}}

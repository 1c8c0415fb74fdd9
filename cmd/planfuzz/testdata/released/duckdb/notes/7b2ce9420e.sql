-- planfuzz case, format 1
-- id: 7b2ce9420e
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: reference-disagreement
-- reason: none of the 2 legal answers; against the nearest, 1 row is extra, and the unoptimized run does not side with the evaluator
-- seed: 1
-- index: 1873
-- expected: 1 row, one of several legal answers
--   ('A')
-- actual: 2 rows
--   ('a')
--   ('A')

CREATE TABLE v (b VARCHAR COLLATE NOCASE);
INSERT INTO v VALUES ('a'), ('A');

WITH RECURSIVE rec AS (SELECT b FROM v UNION SELECT b FROM rec)
SELECT b
FROM rec;

-- planfuzz data: {"sql":"4214b990c4673373","sum":"fac09b0e1c67a5b8","data":{"case":{"query":{"recursive":{"anchor":{"scan":{"cols":[{"id":2,"name":"b","type":"VARCHAR COLLATE NOCASE"}],"sources":["b"],"table":"v"}},"cols":[{"id":4,"name":"b","type":"VARCHAR COLLATE NOCASE"}],"id":1,"name":"rec","step":{"cte_ref":{"cols":[{"id":5,"name":"b","type":"VARCHAR COLLATE NOCASE"}],"id":1}}}},"tables":[{"columns":[{"name":"b","type":"VARCHAR COLLATE NOCASE"}],"name":"v","rows":[["a"],["A"]]}]},"expected":[["A"]],"actual":[["a"],["A"]],"open":true}}

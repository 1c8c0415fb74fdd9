-- known: prepared_parameter_dropped
-- planfuzz case, format 1
-- id: 7972b2d1f0
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: new-error
-- reason: only the optimized run cannot be planned
-- blame: datafusion.sql_parser.enable_subquery_sort_elimination
-- step: datafusion.sql_parser.enable_subquery_sort_elimination
-- step is: suspected
-- needs: a prepared statement, an empty table, a filter, ORDER BY
-- seed: 101
-- index: 11219
-- error: Error during planning: Prepare specifies 1 data types but query has 0 parameters

CREATE TABLE t (b INTEGER);

PREPARE p(INTEGER) AS
SELECT b
FROM (SELECT b FROM t ORDER BY $1 + b) AS q1
WHERE b IS NULL;
EXECUTE p(0);

-- planfuzz data: {"sql":"1942b1ff58a6b622","sum":"de129223c1a93055","data":{"case":{"form":"prepared","query":{"filter":{"cond":{"args":[{"id":6,"name":"b","op":"column","type":"INTEGER"}],"op":"is_null","type":"BOOLEAN"},"input":{"sort":{"input":{"scan":{"cols":[{"id":6,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"t"}},"order":[{"expr":{"args":[{"op":"literal","type":"INTEGER","value":0},{"id":6,"name":"b","op":"column","type":"INTEGER"}],"op":"+","type":"INTEGER"}}]}}}},"tables":[{"columns":[{"name":"b","type":"INTEGER"}],"name":"t"}]},"dialect":[{"plain_literals":true},{"default_null_order":true}]}}

-- known: date_format_of_no_rows
-- planfuzz case, format 1
-- id: e0f906b2ea
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 2 rows are missing and 2 rows are extra
-- blame: datafusion.sql_parser.enable_subquery_sort_elimination
-- step is: before the optimizer
-- needs: a call of date_format, ORDER BY
-- seed: 53
-- index: 246
-- expected: 2 rows
--   ('1')
--   ('1')
-- actual: 2 rows
--   ('0')
--   ('0')

CREATE TABLE t (b INTEGER) AS VALUES (0), (1);

SELECT q
FROM (
  SELECT date_format(DATE '2000-01-01', b) AS q
  FROM (SELECT b FROM t ORDER BY b DESC NULLS LAST) AS q1
) AS q1;

-- planfuzz data: {"sql":"25b7ba107fcb5437","sum":"938b54a4012b997e","data":{"case":{"query":{"project":{"input":{"project":{"input":{"sort":{"input":{"scan":{"cols":[{"id":2,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"t"}},"order":[{"desc":true,"expr":{"id":2,"name":"b","op":"column","type":"INTEGER"}}]}},"items":[{"col":{"id":4,"name":"q","type":"VARCHAR"},"expr":{"args":[{"op":"literal","type":"DATE","value":{"date":10957}},{"id":2,"name":"b","op":"column","type":"INTEGER"}],"name":"date_format","op":"native","type":"VARCHAR"}}]}},"items":[{"col":{"id":4,"name":"q","type":"VARCHAR"},"expr":{"id":4,"name":"q","op":"column","type":"VARCHAR"}}]}},"tables":[{"columns":[{"name":"b","type":"INTEGER"}],"name":"t","rows":[[0],[1]]}]},"expected":[["1"],["1"]],"actual":[["0"],["0"]]}}

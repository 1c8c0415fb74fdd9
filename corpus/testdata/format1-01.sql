-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (1, 1969-12-31 00:00:00, 1969-12-31 00:00:00)

CREATE TABLE t (a INTEGER NOT NULL, b TIMESTAMP);
INSERT INTO t VALUES (1, TIMESTAMP '1969-12-31 00:00:00'), (1, TIMESTAMP '1969-12-31 10:00:00');
CREATE TABLE u (a INTEGER, UNIQUE (a));

SELECT
  *,
  last_value(b) OVER (PARTITION BY b ORDER BY b NULLS LAST, a NULLS LAST ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)
FROM t
ORDER BY b NULLS FIRST
LIMIT 1;

-- planfuzz data: {"sql":"028d97c89970dd3b","sum":"f8196da7302c8e30","data":{"case":{"query":{"limit":{"count":1,"input":{"window":{"aggs":[{"args":[{"id":2,"name":"b","op":"column","type":"TIMESTAMP"}],"col":{"id":3,"name":"p","type":"TIMESTAMP"},"frame":{"end":1099511627776,"start":-1099511627776,"unit":"ROWS"},"func":"last_value","order":[{"expr":{"id":2,"name":"b","op":"column","type":"TIMESTAMP"}},{"expr":{"id":1,"name":"a","op":"column","type":"INTEGER"}}],"partition":[{"id":2,"name":"b","op":"column","type":"TIMESTAMP"}]}],"input":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"},{"id":2,"name":"b","type":"TIMESTAMP"}],"sources":["a","b"],"table":"t"}}}},"order":[{"expr":{"id":2,"name":"b","op":"column","type":"TIMESTAMP"},"nulls_first":true}]}},"tables":[{"columns":[{"name":"a","not_null":true,"type":"INTEGER"},{"name":"b","type":"TIMESTAMP"}],"name":"t","rows":[[1,{"timestamp":-86400000000}],[1,{"timestamp":-50400000000}]]},{"columns":[{"name":"a","type":"INTEGER"}],"keys":[{"columns":["a"],"source":"unique"}],"name":"u"}]},"expected":[[1,{"timestamp":-86400000000},{"timestamp":-86400000000}]]}}

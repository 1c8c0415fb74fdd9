-- planfuzz case, format 1
-- id: ba3cb79647
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: the rows are in the wrong order
-- blame: eliminate_duplicated_expr
-- seed: 31
-- index: 377
-- expected: 2 rows, in order
--   (NULL, 0)
--   (NULL, 1)
-- actual: 2 rows
--   (NULL, 1)
--   (NULL, 0)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t (a INTEGER, d INTEGER, UNIQUE (a)) AS VALUES (NULL, 0), (NULL, 1);

SELECT * FROM t ORDER BY a NULLS LAST, d NULLS LAST LIMIT 2;

-- planfuzz data: {"sql":"6debce07343dc6d0","sum":"3e8c2a3644e6610c","data":{"case":{"query":{"limit":{"count":2,"input":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"},{"id":2,"name":"d","type":"INTEGER"}],"sources":["a","d"],"table":"t"}},"order":[{"expr":{"id":1,"name":"a","op":"column","type":"INTEGER"}},{"expr":{"id":2,"name":"d","op":"column","type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"d","type":"INTEGER"}],"keys":[{"columns":["a"],"source":"unique"}],"name":"t","rows":[[null,0],[null,1]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[null,0],[null,1]],"actual":[[null,1],[null,0]],"ordered":true}}

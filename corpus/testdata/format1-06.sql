-- planfuzz case, format 1
-- target: builtin
-- expected: 2 rows
--   (2)
--   (7)

CREATE TABLE t_base (a SMALLINT NOT NULL, b VARIANT NOT NULL);
INSERT INTO t_base VALUES
  (1, CAST({'p': 1, 'q': 3} AS VARIANT)),
  (1, CAST({'p': 1, 'q': 2} AS VARIANT)),
  (2, CAST({'p': 2, 'q': 1} AS VARIANT)),
  (7, CAST({'p': 'x'} AS VARIANT));
CREATE VIEW t AS SELECT * FROM t_base;
CREATE TABLE u (
  a SMALLINT NOT NULL,
  b VARIANT,
  c SMALLINT NOT NULL,
  d SMALLINT NOT NULL
);
INSERT INTO u VALUES
  (2, CAST({'p': 1, 'q': 2} AS VARIANT), 1, 3),
  (2, CAST({'p': 3, 'q': 2} AS VARIANT), 2, 1);

SELECT a FROM t GROUP BY ROLLUP (a) HAVING a > 1;

-- planfuzz data: {"sql":"1d3a8724fa9c8a50","sum":"788aedeea5e3ee4c","data":{"case":{"query":{"filter":{"cond":{"args":[{"id":3,"name":"a","op":"column","type":"SMALLINT"},{"op":"literal","type":"SMALLINT","value":1}],"op":"\u003e","type":"BOOLEAN"},"input":{"aggregate":{"input":{"scan":{"cols":[{"id":1,"name":"a","type":"SMALLINT"},{"id":2,"name":"b","type":"VARIANT"}],"sources":["a","b"],"table":"t"}},"keys":[{"col":{"id":3,"name":"a","type":"SMALLINT"},"expr":{"id":1,"name":"a","op":"column","type":"SMALLINT"}}],"sets":[[0],[]]}}}},"tables":[{"columns":[{"name":"a","not_null":true,"type":"SMALLINT"},{"name":"b","not_null":true,"type":"VARIANT"}],"name":"t","rows":[[1,{"variant":{"names":["p","q"],"struct":[1,3]}}],[1,{"variant":{"names":["p","q"],"struct":[1,2]}}],[2,{"variant":{"names":["p","q"],"struct":[2,1]}}],[7,{"variant":{"names":["p"],"struct":["x"]}}]],"view":true},{"columns":[{"name":"a","not_null":true,"type":"SMALLINT"},{"name":"b","type":"VARIANT"},{"name":"c","not_null":true,"type":"SMALLINT"},{"name":"d","not_null":true,"type":"SMALLINT"}],"name":"u","rows":[[2,{"variant":{"names":["p","q"],"struct":[1,2]}},1,3],[2,{"variant":{"names":["p","q"],"struct":[3,2]}},2,1]]}]},"expected":[[2],[7]]}}

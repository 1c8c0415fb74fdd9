-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (1, NULL, 1.0, 1, NULL, 1.0)

CREATE TABLE t (a SMALLINT NOT NULL, b VARCHAR, c DECIMAL(4,1), UNIQUE (a));
INSERT INTO t VALUES (1, NULL, 1.0);

SELECT q1.a, q1.b, q1.c, q2.a, q2.b, q2.c AS c_2
FROM (
  SELECT *
  FROM t
  ORDER BY c DESC NULLS FIRST, c NULLS LAST
  LIMIT 1
) AS q1
JOIN LATERAL (SELECT DISTINCT ON (a) * FROM t ORDER BY c NULLS LAST) AS q2 ON TRUE
ORDER BY q2.c DESC NULLS LAST, q1.a NULLS FIRST;

-- planfuzz data: {"sql":"72a2f5ae21e64bc4","sum":"ee0571290b458d09","data":{"case":{"query":{"sort":{"input":{"join":{"kind":"inner","lateral":true,"left":{"limit":{"count":1,"input":{"scan":{"cols":[{"id":1,"name":"a","type":"SMALLINT"},{"id":2,"name":"b","type":"VARCHAR"},{"id":3,"name":"c","type":"DECIMAL(4,1)"}],"sources":["a","b","c"],"table":"t"}},"order":[{"desc":true,"expr":{"id":3,"name":"c","op":"column","type":"DECIMAL(4,1)"},"nulls_first":true},{"expr":{"id":3,"name":"c","op":"column","type":"DECIMAL(4,1)"}}]}},"on":{"op":"literal","type":"BOOLEAN","value":true},"right":{"distinct_on":{"input":{"scan":{"cols":[{"id":4,"name":"a","type":"SMALLINT"},{"id":5,"name":"b","type":"VARCHAR"},{"id":6,"name":"c","type":"DECIMAL(4,1)"}],"sources":["a","b","c"],"table":"t"}},"on":[{"id":4,"name":"a","op":"column","type":"SMALLINT"}],"order":[{"expr":{"id":6,"name":"c","op":"column","type":"DECIMAL(4,1)"}}]}}}},"order":[{"desc":true,"expr":{"id":6,"name":"c","op":"column","type":"DECIMAL(4,1)"}},{"expr":{"id":1,"name":"a","op":"column","type":"SMALLINT"},"nulls_first":true}]}},"tables":[{"columns":[{"name":"a","not_null":true,"type":"SMALLINT"},{"name":"b","type":"VARCHAR"},{"name":"c","type":"DECIMAL(4,1)"}],"keys":[{"columns":["a"],"source":"unique"}],"name":"t","rows":[[1,null,{"decimal":"1.0"}]]}]},"expected":[[1,null,{"decimal":"1.0"},1,null,{"decimal":"1.0"}]]}}

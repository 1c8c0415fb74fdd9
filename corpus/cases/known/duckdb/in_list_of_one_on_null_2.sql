-- planfuzz case, format 1
-- id: ac5248e460
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: wrong-result
-- reason: 1 row is extra
-- blame: expression_rewriter, filter_pushdown, statistics_propagation
-- seed: 23
-- index: 42124
-- expected: 1 row
--   ({x: 0, y: 1.0, z: NULL})
-- actual: 2 rows
--   ({x: 0, y: 1.0, z: NULL})
--   ({x: 0, y: NULL, z: {x: 0, y: 0.0}})

CREATE TABLE u (b STRUCT(x SMALLINT, y DOUBLE, z STRUCT(x SMALLINT, y DOUBLE)));
INSERT INTO u VALUES
  ({'x': CAST(0 AS SMALLINT), 'y': 1.0e0, 'z': CAST(NULL AS STRUCT(x SMALLINT, y DOUBLE))}),
  ({'x': CAST(0 AS SMALLINT), 'y': CAST(NULL AS DOUBLE), 'z': {'x': CAST(0 AS SMALLINT), 'y': 0.0e0}});

SELECT b FROM u WHERE b.y IN (1.0);

-- planfuzz data: {"sql":"7a314e77e63150ce","sum":"904dca82d9f40b20","data":{"case":{"query":{"filter":{"cond":{"args":[{"args":[{"id":2,"name":"b","op":"column","type":"STRUCT(\"x\" SMALLINT, \"y\" DOUBLE, \"z\" STRUCT(\"x\" SMALLINT, \"y\" DOUBLE))"}],"name":"y","op":"field","type":"DOUBLE"},{"op":"literal","type":"DOUBLE","value":{"double":"1.0"}}],"op":"in","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":2,"name":"b","type":"STRUCT(\"x\" SMALLINT, \"y\" DOUBLE, \"z\" STRUCT(\"x\" SMALLINT, \"y\" DOUBLE))"}],"sources":["b"],"table":"u"}}}},"tables":[{"columns":[{"name":"b","type":"STRUCT(\"x\" SMALLINT, \"y\" DOUBLE, \"z\" STRUCT(\"x\" SMALLINT, \"y\" DOUBLE))"}],"name":"u","rows":[[{"names":["x","y","z"],"struct":[0,{"double":"1.0"},null]}],[{"names":["x","y","z"],"struct":[0,null,{"names":["x","y"],"struct":[0,{"double":"0.0"}]}]}]]}]},"expected":[[{"names":["x","y","z"],"struct":[0,{"double":"1.0"},null]}]],"actual":[[{"names":["x","y","z"],"struct":[0,{"double":"1.0"},null]}],[{"names":["x","y","z"],"struct":[0,null,{"names":["x","y"],"struct":[0,{"double":"0.0"}]}]}]]}}

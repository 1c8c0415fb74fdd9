-- planfuzz case, format 1
-- target: builtin
-- expected: 4 rows
--   (1, 1)
--   (0, 1)
--   (-1, 1)
--   (-2, 1)

COPY (
  SELECT * FROM (
    VALUES
      (1, CAST({'p': 2, 'q': 2, 'r': {'p': 100000}} AS VARIANT), 1),
      (7, CAST({'p': 'x'} AS VARIANT), 7)
  ) AS v(a, b, c)
) TO 't-0.parquet' (SHREDDING {'b': 'STRUCT(q INTEGER)'});
CREATE VIEW t AS
SELECT a, b, c
FROM read_parquet('t-0.parquet');

WITH RECURSIVE cte AS MATERIALIZED (SELECT a, b, c FROM t WHERE a = 1), rec AS (
  SELECT 1 AS z, a
  FROM (
    SELECT cte.a
    FROM cte
    SEMI JOIN cte AS cte_2 ON CAST(cte.a AS VARCHAR) < CAST(coalesce(CAST(cte.b.p AS DOUBLE), 0.5) AS VARCHAR)
  ) AS q1
  UNION ALL
  SELECT z + -1, a
  FROM (
    SELECT *
    FROM rec
    WHERE CAST(a AS DECIMAL(4,1)) <= 2.0 AND (2 = z) < TRUE
  ) AS q1
  WHERE z > -2
)
SELECT *
FROM rec;

-- planfuzz data: {"sql":"91206bb4d1a1d2f8","sum":"ea3d5cc3e2d5a205","data":{"case":{"query":{"project":{"input":{"with":{"body":{"recursive":{"all":true,"anchor":{"project":{"input":{"project":{"input":{"join":{"kind":"semi","left":{"cte_ref":{"cols":[{"id":7,"name":"b","type":"INTEGER"},{"id":8,"name":"c","type":"VARIANT"},{"id":9,"name":"a","type":"INTEGER"}],"id":1}},"on":{"args":[{"args":[{"id":7,"name":"b","op":"column","type":"INTEGER"}],"op":"cast","type":"VARCHAR"},{"args":[{"args":[{"args":[{"id":8,"name":"c","op":"column","type":"VARIANT"}],"name":"p","op":"variant_get","type":"DOUBLE"},{"op":"literal","type":"DOUBLE","value":{"double":"0.5"}}],"op":"coalesce","type":"DOUBLE"}],"op":"cast","type":"VARCHAR"}],"op":"\u003c","type":"BOOLEAN"},"right":{"cte_ref":{"cols":[{"id":4,"name":"b","type":"INTEGER"},{"id":5,"name":"c","type":"VARIANT"},{"id":6,"name":"a","type":"INTEGER"}],"id":1}}}},"items":[{"col":{"id":7,"name":"b","type":"INTEGER"},"expr":{"id":7,"name":"b","op":"column","type":"INTEGER"}}]}},"items":[{"col":{"id":10,"name":"z","type":"INTEGER"},"expr":{"op":"literal","type":"INTEGER","value":1}},{"col":{"id":7,"name":"b","type":"INTEGER"},"expr":{"id":7,"name":"b","op":"column","type":"INTEGER"}}]}},"cols":[{"id":11,"name":"z","type":"INTEGER"},{"id":12,"name":"b","type":"INTEGER"}],"id":2,"name":"rec","step":{"project":{"input":{"filter":{"cond":{"args":[{"id":13,"name":"z","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":-2}],"op":"\u003e","type":"BOOLEAN"},"input":{"filter":{"cond":{"args":[{"args":[{"args":[{"id":14,"name":"b","op":"column","type":"INTEGER"}],"op":"cast","type":"DECIMAL(4,1)"},{"op":"literal","type":"DECIMAL(4,1)","value":{"decimal":"2.0"}}],"op":"\u003c=","type":"BOOLEAN"},{"args":[{"args":[{"op":"literal","type":"INTEGER","value":2},{"id":13,"name":"z","op":"column","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},{"op":"literal","type":"BOOLEAN","value":true}],"op":"\u003c","type":"BOOLEAN"}],"op":"and","type":"BOOLEAN"},"input":{"cte_ref":{"cols":[{"id":13,"name":"z","type":"INTEGER"},{"id":14,"name":"b","type":"INTEGER"}],"id":2}}}}}},"items":[{"col":{"id":17,"name":"s","type":"INTEGER"},"expr":{"args":[{"id":13,"name":"z","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":-1}],"op":"+","type":"INTEGER"}},{"col":{"id":16,"name":"b","type":"INTEGER"},"expr":{"id":14,"name":"b","op":"column","type":"INTEGER"}}]}}}},"def":{"filter":{"cond":{"args":[{"id":1,"name":"a","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":1}],"op":"=","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"},{"id":2,"name":"b","type":"VARIANT"},{"id":3,"name":"c","type":"INTEGER"}],"sources":["a","b","c"],"table":"t"}}}},"id":1,"mode":"materialized","name":"cte"}},"items":[{"col":{"id":11,"name":"z","type":"INTEGER"},"expr":{"id":11,"name":"z","op":"column","type":"INTEGER"}},{"col":{"id":18,"name":"b","type":"INTEGER"},"expr":{"id":12,"name":"b","op":"column","type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"VARIANT"},{"name":"c","type":"INTEGER"}],"files":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"VARIANT"},{"name":"c","type":"INTEGER"}],"no_statistics":true,"row_group":2,"rows":[[1,{"variant":{"names":["p","q","r"],"struct":[2,2,{"names":["p"],"struct":[100000]}]}},1],[7,{"variant":{"names":["p"],"struct":["x"]}},7]],"shredded":[{"column":"b","member":"q","type":"INTEGER"}]}],"keys":[{"columns":["a"],"source":"analyze"}],"name":"t","rows":[[1,{"variant":{"names":["p","q","r"],"struct":[2,2,{"names":["p"],"struct":[100000]}]}},1],[7,{"variant":{"names":["p"],"struct":["x"]}},7]]}]},"expected":[[1,1],[0,1],[-1,1],[-2,1]]}}

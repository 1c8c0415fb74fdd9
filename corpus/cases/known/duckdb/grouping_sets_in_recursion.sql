-- planfuzz case, format 1
-- id: 03e7bffbae
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: wrong-result
-- reason: 1 row is extra
-- blame: grouping_sets
-- seed: 41
-- index: 2685
-- expected: 2 rows
--   (1, 0)
--   (1, 1)
-- actual: 3 rows
--   (1, 0)
--   (1, 1)
--   (2, 1)

CREATE TABLE t (a INTEGER, b SMALLINT, c BOOLEAN NOT NULL);
INSERT INTO t VALUES (0, 1, TRUE), (1, 2, TRUE);
CREATE TABLE v (
  a INTEGER NOT NULL,
  b INTEGER NOT NULL,
  c INTEGER NOT NULL,
  d INTEGER,
  PRIMARY KEY (a, b)
);
INSERT INTO v VALUES (0, 2, 2, 0);

WITH RECURSIVE rec AS (
  SELECT 1 AS q, a FROM t
  UNION ALL
  SELECT q + 1, CASE WHEN TRUE = FALSE THEN 0 ELSE a END
  FROM (
    SELECT *
    FROM rec
    WHERE a = q
      AND NOT EXISTS (
        SELECT a, b, count(*), count(*)
        FROM v
        GROUP BY GROUPING SETS ((b), (a))
      )
  ) AS q1
  WHERE q < 2
)
SELECT *
FROM rec;

-- planfuzz data: {"sql":"4390b83f6704f762","sum":"ee0775c09d70690c","data":{"case":{"query":{"recursive":{"all":true,"anchor":{"project":{"input":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"},{"id":2,"name":"b","type":"SMALLINT"},{"id":3,"name":"c","type":"BOOLEAN"}],"sources":["a","b","c"],"table":"t"}},"items":[{"col":{"id":4,"name":"q","type":"INTEGER"},"expr":{"op":"literal","type":"INTEGER","value":1}},{"col":{"id":1,"name":"a","type":"INTEGER"},"expr":{"id":1,"name":"a","op":"column","type":"INTEGER"}}]}},"cols":[{"id":5,"name":"q","type":"INTEGER"},{"id":6,"name":"a","type":"INTEGER"}],"id":1,"name":"rec","step":{"project":{"input":{"filter":{"cond":{"args":[{"id":7,"name":"q","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":2}],"op":"\u003c","type":"BOOLEAN"},"input":{"filter":{"cond":{"args":[{"args":[{"id":8,"name":"a","op":"column","type":"INTEGER"},{"id":7,"name":"q","op":"column","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},{"args":[{"op":"exists","query":{"aggregate":{"aggs":[{"col":{"id":18,"name":"w","type":"BIGINT"},"func":"count"},{"col":{"id":19,"name":"x","type":"BIGINT"},"func":"count"}],"input":{"scan":{"cols":[{"id":12,"name":"a","type":"INTEGER"},{"id":13,"name":"b","type":"INTEGER"},{"id":14,"name":"c","type":"INTEGER"},{"id":15,"name":"d","type":"INTEGER"}],"sources":["a","b","c","d"],"table":"v"}},"keys":[{"col":{"id":16,"name":"a","type":"INTEGER"},"expr":{"id":12,"name":"a","op":"column","type":"INTEGER"}},{"col":{"id":17,"name":"b","type":"INTEGER"},"expr":{"id":13,"name":"b","op":"column","type":"INTEGER"}}],"sets":[[1],[0]]}},"type":"BOOLEAN"}],"op":"not","type":"BOOLEAN"}],"op":"and","type":"BOOLEAN"},"input":{"cte_ref":{"cols":[{"id":7,"name":"q","type":"INTEGER"},{"id":8,"name":"a","type":"INTEGER"}],"id":1}}}}}},"items":[{"col":{"id":22,"name":"k","type":"INTEGER"},"expr":{"args":[{"id":7,"name":"q","op":"column","type":"INTEGER"},{"op":"literal","type":"INTEGER","value":1}],"op":"+","type":"INTEGER"}},{"col":{"id":21,"name":"z","type":"INTEGER"},"expr":{"args":[{"args":[{"op":"literal","type":"BOOLEAN","value":true},{"op":"literal","type":"BOOLEAN","value":false}],"op":"=","type":"BOOLEAN"},{"op":"literal","type":"INTEGER","value":0},{"id":8,"name":"a","op":"column","type":"INTEGER"}],"op":"case","type":"INTEGER"}}]}}}},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"SMALLINT"},{"name":"c","not_null":true,"type":"BOOLEAN"}],"name":"t","rows":[[0,1,true],[1,2,true]]},{"columns":[{"name":"a","not_null":true,"type":"INTEGER"},{"name":"b","not_null":true,"type":"INTEGER"},{"name":"c","not_null":true,"type":"INTEGER"},{"name":"d","type":"INTEGER"}],"keys":[{"columns":["a","b"],"source":"primary"}],"name":"v","rows":[[0,2,2,0]]}]},"expected":[[1,0],[1,1]],"actual":[[1,0],[1,1],[2,1]]}}

-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (1)

COPY (
  SELECT '100' AS b, CAST(NULL AS INTEGER) AS a
  UNION ALL
  SELECT '0' AS b, 256 AS a
  UNION ALL
  SELECT '1' AS b, 3 AS a
  UNION ALL
  SELECT 'x' AS b, 7 AS a
) TO 't-0.parquet' (ROW_GROUP_SIZE 1);
CREATE VIEW t AS
SELECT a, b, CAST(NULL AS INTEGER) AS c
FROM read_parquet('t-0.parquet');
COPY (SELECT * FROM (VALUES (2, '0'), (7, 'x')) AS v(a, b)) TO 'u-0.parquet';
CREATE VIEW u AS SELECT a, b FROM read_parquet('u-0.parquet');
CREATE TABLE big (a INTEGER, b VARCHAR);
INSERT INTO big SELECT a, b
FROM (
  SELECT *, unnest(range(342)) AS copy
  FROM (
    SELECT * FROM (
      VALUES (128, '1'), (65536, '2'), (3, '01'), (65536, '1'), (1, '1'), (4, '01')
    ) AS v(a, b)
  ) AS v
) AS v;

SELECT min(CAST(b AS INTEGER))
FROM (
  SELECT *
  FROM big
  ORDER BY abs(a) NULLS LAST, a NULLS LAST, b NULLS LAST
  LIMIT 341
) AS q1;

-- planfuzz data: {"sql":"d2ba674a34f27eb3","sum":"b1c70754f9193716","data":{"case":{"query":{"aggregate":{"aggs":[{"args":[{"args":[{"id":15,"name":"b","op":"column","type":"VARCHAR"}],"op":"cast","type":"INTEGER"}],"col":{"id":16,"name":"r","type":"INTEGER"},"func":"min"}],"input":{"limit":{"count":341,"input":{"scan":{"cols":[{"id":14,"name":"a","type":"INTEGER"},{"id":15,"name":"b","type":"VARCHAR"}],"sources":["a","b"],"table":"big"}},"order":[{"expr":{"args":[{"id":14,"name":"a","op":"column","type":"INTEGER"}],"op":"abs","type":"INTEGER"}},{"expr":{"id":14,"name":"a","op":"column","type":"INTEGER"}},{"expr":{"id":15,"name":"b","op":"column","type":"VARCHAR"}}]}}}},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"VARCHAR"},{"name":"c","type":"INTEGER"}],"files":[{"columns":[{"name":"b","type":"VARCHAR"},{"name":"a","type":"INTEGER"}],"no_statistics":true,"row_group":1,"rows":[["100",null],["0",256],["1",3],["x",7]]}],"keys":[{"columns":["b"],"source":"analyze"}],"name":"t","rows":[[null,"100",null],[256,"0",null],[3,"1",null],[7,"x",null]]},{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"VARCHAR"}],"files":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"VARCHAR"}],"rows":[[2,"0"],[7,"x"]]}],"name":"u","rows":[[2,"0"],[7,"x"]]},{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"VARCHAR"}],"name":"big","repeat":342,"rows":[[128,"1"],[65536,"2"],[3,"01"],[65536,"1"],[1,"1"],[4,"01"]]}]},"expected":[[1]]}}

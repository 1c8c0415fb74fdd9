-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (1)

COPY (
  SELECT * FROM (VALUES (1, CAST(NULL AS INTEGER)), (256, 0), (-2, 255), (0, -2)) AS v(a, b)
) TO 't-0.parquet';
CREATE VIEW t AS SELECT a, b FROM read_parquet('t-0.parquet');
COPY (
  SELECT -32768 AS a
  UNION ALL
  SELECT 128 AS a
) TO 'u-0.parquet' (ROW_GROUP_SIZE 1);
CREATE VIEW u AS
SELECT a, CAST(NULL AS INTEGER) AS b
FROM read_parquet('u-0.parquet');
CREATE TABLE v (a INTEGER, b INTEGER NOT NULL);
INSERT INTO v VALUES (NULL, 32768), (NULL, -2), (NULL, 0);

/* #distinct@ t = a #*/
SELECT count(*)
FROM (
  SELECT
    a,
    b,
    sum(a) OVER (PARTITION BY a ORDER BY b DESC NULLS FIRST) AS p,
    count(*) OVER (ORDER BY b DESC NULLS FIRST RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING EXCLUDE TIES) AS q,
    count(b) OVER (PARTITION BY a) AS r
  FROM t
  ORDER BY a DESC NULLS LAST
  LIMIT 1
) AS q1;

-- planfuzz data: {"sql":"135b3284f522a597","sum":"517ded79dfd783bf","data":{"case":{"query":{"aggregate":{"aggs":[{"col":{"id":6,"name":"s","type":"BIGINT"},"func":"count"}],"input":{"limit":{"count":1,"input":{"window":{"aggs":[{"args":[{"id":1,"name":"a","op":"column","type":"INTEGER"}],"col":{"id":3,"name":"p","type":"BIGINT"},"func":"sum","order":[{"desc":true,"expr":{"id":2,"name":"b","op":"column","type":"INTEGER"},"nulls_first":true}],"partition":[{"id":1,"name":"a","op":"column","type":"INTEGER"}]},{"col":{"id":4,"name":"q","type":"BIGINT"},"frame":{"end":1099511627776,"exclude":"TIES","unit":"RANGE"},"func":"count","order":[{"desc":true,"expr":{"id":2,"name":"b","op":"column","type":"INTEGER"},"nulls_first":true}]},{"args":[{"id":2,"name":"b","op":"column","type":"INTEGER"}],"col":{"id":5,"name":"r","type":"BIGINT"},"func":"count","partition":[{"id":1,"name":"a","op":"column","type":"INTEGER"}]}],"input":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"},{"id":2,"name":"b","type":"INTEGER"}],"sources":["a","b"],"table":"t"}}}},"order":[{"desc":true,"expr":{"id":1,"name":"a","op":"column","type":"INTEGER"}}]}}}},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"INTEGER"}],"files":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"INTEGER"}],"rows":[[1,null],[256,0],[-2,255],[0,-2]]}],"keys":[{"columns":["a"],"source":"hint"}],"name":"t","rows":[[1,null],[256,0],[-2,255],[0,-2]]},{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"INTEGER"}],"files":[{"columns":[{"name":"a","type":"VARCHAR"}],"row_group":1,"rows":[["-32768"],["0128"]]}],"name":"u","rows":[[-32768,null],[128,null]]},{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","not_null":true,"type":"INTEGER"}],"name":"v","rows":[[null,32768],[null,-2],[null,0]]}]},"expected":[[1]]}}

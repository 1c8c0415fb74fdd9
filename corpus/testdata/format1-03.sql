-- planfuzz case, format 1
-- target: builtin
-- expected: 1 row
--   (3, 1, 5.0)

COPY (
  SELECT CAST(1 AS SMALLINT) AS a, TIMESTAMP '2020-03-01 00:00:00' AS b, '2' AS c
) TO 't-0.parquet';
COPY (
  SELECT 2 AS a, TIMESTAMP '2020-02-01 00:00:00' AS b, CAST(NULL AS VARCHAR) AS c
) TO 't-1.parquet';
CREATE VIEW t AS
SELECT a, b, c
FROM read_parquet(['t-0.parquet', 't-1.parquet'], union_by_name = true);
CREATE TABLE u (a INTEGER, b VARCHAR);
INSERT INTO u VALUES (1, NULL);

SELECT p, count(DISTINCT p), avg(2 + p)
FROM (
  SELECT a, unnest([3]) AS p
  FROM (SELECT DISTINCT a FROM u) AS q1
) AS q1
GROUP BY p;

-- planfuzz data: {"sql":"7152924697cb23e8","sum":"9d1afa6941156368","data":{"case":{"query":{"aggregate":{"aggs":[{"args":[{"id":3,"name":"p","op":"column","type":"INTEGER"}],"col":{"id":5,"name":"r","type":"BIGINT"},"distinct":true,"func":"count"},{"args":[{"args":[{"op":"literal","type":"INTEGER","value":2},{"id":3,"name":"p","op":"column","type":"INTEGER"}],"op":"+","type":"INTEGER"}],"col":{"id":6,"name":"s","type":"DOUBLE"},"func":"avg"}],"input":{"unnest":{"col":{"id":3,"name":"p","type":"INTEGER"},"input":{"distinct":{"input":{"project":{"input":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"},{"id":2,"name":"b","type":"VARCHAR"}],"sources":["a","b"],"table":"u"}},"items":[{"col":{"id":1,"name":"a","type":"INTEGER"},"expr":{"id":1,"name":"a","op":"column","type":"INTEGER"}}]}}}},"list":{"args":[{"op":"literal","type":"INTEGER","value":3}],"op":"list","type":"INTEGER[]"}}},"keys":[{"col":{"id":4,"name":"p","type":"INTEGER"},"expr":{"id":3,"name":"p","op":"column","type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"TIMESTAMP"},{"name":"c","type":"VARCHAR"}],"files":[{"columns":[{"name":"a","type":"SMALLINT"},{"name":"b","type":"TIMESTAMP"},{"name":"c","type":"VARCHAR"}],"row_group":2,"rows":[[1,{"timestamp":1583020800000000},"2"]]},{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"DATE"},{"name":"c","type":"VARCHAR"}],"rows":[[2,{"date":18293},null]]}],"name":"t","rows":[[1,{"timestamp":1583020800000000},"2"],[2,{"timestamp":1580515200000000},null]]},{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"VARCHAR"}],"name":"u","rows":[[1,null]]}]},"expected":[[3,1,{"double":"5.0"}]]}}

-- planfuzz case, format 1
-- target: builtin
-- expected: 2 rows
--   (2)
--   (-1)

COPY (
  SELECT -2 AS a, '0' AS b, CAST('NaN' AS DOUBLE) AS c
  UNION ALL
  SELECT 1 AS a, '2' AS b, CAST('NaN' AS DOUBLE) AS c
) TO 't-0.parquet' (ROW_GROUP_SIZE 1);
COPY (
  SELECT 1 AS a, 'x' AS b, 0.5e0 AS c
  UNION ALL
  SELECT CAST(NULL AS INTEGER) AS a, '2' AS b, 0.5e0 AS c
) TO 't-1.parquet' (ROW_GROUP_SIZE 1);
CREATE VIEW t AS
SELECT a, b, c
FROM read_parquet(['t-0.parquet', 't-1.parquet']);
COPY (SELECT 0.5e0 AS b, 3 AS a) TO 'u-0.parquet';
CREATE VIEW u AS SELECT a, b FROM read_parquet('u-0.parquet');
CREATE TABLE v (a INTEGER NOT NULL, PRIMARY KEY (a));
INSERT INTO v VALUES (-1), (2);

SELECT m
FROM (
  SELECT m FROM (VALUES (2), (-1)) AS q1(m)
  UNION
  SELECT m FROM (VALUES (2), (-1)) AS q1(m)
) AS q1
WHERE CAST(m AS DECIMAL(9,2)) BETWEEN -1.00 AND TRY_CAST(m AS DECIMAL(9,2))
ORDER BY CAST(m AS DECIMAL(9,2)) DESC NULLS FIRST;

-- planfuzz data: {"sql":"799ada8b671bfdb0","sum":"81765383e0a14a09","data":{"case":{"query":{"sort":{"input":{"filter":{"cond":{"args":[{"args":[{"id":3,"name":"m","op":"column","type":"INTEGER"}],"op":"cast","type":"DECIMAL(9,2)"},{"op":"literal","type":"DECIMAL(9,2)","value":{"decimal":"-1.00"}},{"args":[{"id":3,"name":"m","op":"column","type":"INTEGER"}],"op":"try_cast","type":"DECIMAL(9,2)"}],"op":"between","type":"BOOLEAN"},"input":{"set_op":{"cols":[{"id":3,"name":"m","type":"INTEGER"}],"kind":"union","left":{"values":{"cols":[{"id":1,"name":"m","type":"INTEGER"}],"rows":[[{"op":"literal","type":"INTEGER","value":2}],[{"op":"literal","type":"INTEGER","value":-1}]]}},"right":{"values":{"cols":[{"id":2,"name":"m","type":"INTEGER"}],"rows":[[{"op":"literal","type":"INTEGER","value":2}],[{"op":"literal","type":"INTEGER","value":-1}]]}}}}}},"order":[{"desc":true,"expr":{"args":[{"id":3,"name":"m","op":"column","type":"INTEGER"}],"op":"cast","type":"DECIMAL(9,2)"},"nulls_first":true}]}},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"default":"2","name":"b","not_null":true,"type":"VARCHAR"},{"name":"c","not_null":true,"type":"DOUBLE"}],"files":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"VARCHAR"},{"name":"c","type":"DOUBLE"}],"row_group":1,"rows":[[-2,"0",{"double":"nan"}],[1,"2",{"double":"nan"}]]},{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"VARCHAR"},{"name":"c","type":"DOUBLE"}],"row_group":1,"rows":[[1,"x",{"double":"0.5"}],[null,"2",{"double":"0.5"}]]}],"name":"t","rows":[[-2,"0",{"double":"nan"}],[1,"2",{"double":"nan"}],[1,"x",{"double":"0.5"}],[null,"2",{"double":"0.5"}]]},{"columns":[{"name":"a","not_null":true,"type":"INTEGER"},{"name":"b","type":"DOUBLE"}],"files":[{"columns":[{"name":"b","type":"DOUBLE"},{"name":"a","type":"INTEGER"}],"no_statistics":true,"row_group":1,"rows":[[{"double":"0.5"},3]]}],"name":"u","rows":[[3,{"double":"0.5"}]]},{"columns":[{"name":"a","not_null":true,"type":"INTEGER"}],"keys":[{"columns":["a"],"source":"primary"}],"name":"v","rows":[[-1],[2]]}]},"expected":[[2],[-1]]}}

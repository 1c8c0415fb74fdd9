-- planfuzz case, format 1
-- id: 1ad6956e89
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: none of the 2 legal answers; against the nearest, 1 row is extra
-- blame: optimize_projections
-- seed: 24
-- index: 368
-- expected: no rows, one of several legal answers
-- actual: 1 row
--   (1, false)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t (b INTEGER) AS VALUES (1);

SELECT *
FROM (
  SELECT b, random() < 0.5 AS k
  FROM t
  WHERE CAST(0 AS INTEGER) < ANY (SELECT b FROM t AS t_2)
) AS q1
WHERE k;

-- planfuzz data: {"sql":"a06d1671ef9164bf","sum":"a9fe177e8fb26389","data":{"case":{"query":{"filter":{"cond":{"id":11,"name":"k","op":"column","type":"BOOLEAN"},"input":{"project":{"input":{"filter":{"cond":{"args":[{"op":"literal","type":"INTEGER","value":0}],"name":"\u003c","op":"any","query":{"scan":{"cols":[{"id":8,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"t"}},"type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":1,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"t"}}}},"items":[{"col":{"id":1,"name":"a","type":"INTEGER"},"expr":{"id":1,"name":"a","op":"column","type":"INTEGER"}},{"col":{"id":11,"name":"k","type":"BOOLEAN"},"expr":{"args":[{"op":"random","type":"DOUBLE"},{"op":"literal","type":"DOUBLE","value":{"double":"0.5"}}],"op":"\u003c","type":"BOOLEAN"}}]}}}},"tables":[{"columns":[{"name":"b","type":"INTEGER"}],"name":"t","rows":[[1]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"actual":[[1,false]],"open":true}}

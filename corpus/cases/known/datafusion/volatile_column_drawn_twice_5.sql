-- planfuzz case, format 1
-- id: 7d9877640c
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: none of the 2 legal answers; against the nearest, 1 row is extra
-- blame: push_down_filter
-- seed: 1
-- index: 172
-- expected: no rows, one of several legal answers
-- actual: 1 row
--   (2, false)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE u (b INTEGER) AS VALUES (2);

SELECT *
FROM (
  SELECT b, r < 0.5 AS s
  FROM (SELECT b, random() AS r FROM u) AS q1
  WHERE r < 0.5
) AS q1
WHERE CAST(b AS VARCHAR) = '2';

-- planfuzz data: {"sql":"0787f19b9617bc3a","sum":"bdcae70ace43e12b","data":{"case":{"query":{"filter":{"cond":{"args":[{"args":[{"id":15,"name":"b","op":"column","type":"INTEGER"}],"op":"cast","type":"VARCHAR"},{"op":"literal","type":"VARCHAR","value":"2"}],"op":"=","type":"BOOLEAN"},"input":{"project":{"input":{"filter":{"cond":{"args":[{"id":16,"name":"r","op":"column","type":"DOUBLE"},{"op":"literal","type":"DOUBLE","value":{"double":"0.5"}}],"op":"\u003c","type":"BOOLEAN"},"input":{"project":{"input":{"scan":{"cols":[{"id":15,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"u"}},"items":[{"col":{"id":15,"name":"b","type":"INTEGER"},"expr":{"id":15,"name":"b","op":"column","type":"INTEGER"}},{"col":{"id":16,"name":"r","type":"DOUBLE"},"expr":{"op":"random","type":"DOUBLE"}}]}}}},"items":[{"col":{"id":15,"name":"b","type":"INTEGER"},"expr":{"id":15,"name":"b","op":"column","type":"INTEGER"}},{"col":{"id":17,"name":"s","type":"BOOLEAN"},"expr":{"args":[{"id":16,"name":"r","op":"column","type":"DOUBLE"},{"op":"literal","type":"DOUBLE","value":{"double":"0.5"}}],"op":"\u003c","type":"BOOLEAN"}}]}}}},"tables":[{"columns":[{"name":"b","type":"INTEGER"}],"name":"u","rows":[[2]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"actual":[[2,false]],"open":true}}

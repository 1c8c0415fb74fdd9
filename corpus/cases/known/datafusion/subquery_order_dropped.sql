-- planfuzz case, format 1
-- id: 855abf6c23
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 2 rows are missing and 2 rows are extra
-- blame: optimize_projections
-- seed: 25
-- index: 1881
-- expected: 2 rows
--   (0)
--   (0)
-- actual: 2 rows
--   (1)
--   (1)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t (b INTEGER, d INTEGER) AS SELECT CAST(0 AS INTEGER) AS b, CAST(1 AS INTEGER) AS d
UNION ALL
SELECT CAST(1 AS INTEGER) AS b, CAST(0 AS INTEGER) AS d;

SELECT q1.d
FROM (SELECT * FROM t ORDER BY b NULLS LAST OFFSET 1) AS q1
LEFT JOIN t ON TRUE;

-- planfuzz data: {"sql":"03c09f889fa5fd84","sum":"2bdc232ee20070ea","data":{"case":{"query":{"project":{"input":{"join":{"kind":"left","left":{"limit":{"count":-1,"input":{"scan":{"cols":[{"id":2,"name":"b","type":"INTEGER"},{"id":4,"name":"d","type":"INTEGER"}],"sources":["b","d"],"table":"t"}},"offset":1,"order":[{"expr":{"id":2,"name":"b","op":"column","type":"INTEGER"}}]}},"on":{"op":"literal","type":"BOOLEAN","value":true},"right":{"scan":{"cols":[{"id":6,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"t"}}}},"items":[{"col":{"id":15,"name":"q","type":"INTEGER"},"expr":{"id":4,"name":"d","op":"column","type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"b","type":"INTEGER"},{"name":"d","type":"INTEGER"}],"name":"t","partitions":2,"rows":[[0,1],[1,0]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[0],[0]],"actual":[[1],[1]]}}

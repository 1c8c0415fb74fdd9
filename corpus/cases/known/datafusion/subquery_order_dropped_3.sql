-- planfuzz case, format 1
-- id: 3965e6efd2
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: reference-disagreement
-- reason: 2 rows are missing and 2 rows are extra, in the unoptimized run alone
-- blame: push_down_limit
-- seed: 24
-- index: 2958
-- expected: 2 rows
--   (0)
--   (0)
-- actual: 2 rows
--   (1)
--   (1)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t (a INTEGER, b INTEGER) AS VALUES (1, 1), (0, 0);

SELECT (SELECT b FROM t AS t_2 ORDER BY a NULLS LAST LIMIT 1) AS z
FROM t;

-- planfuzz data: {"sql":"2038879e093a63d6","sum":"8e3805626ea32de5","data":{"case":{"query":{"project":{"input":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}},"items":[{"col":{"id":10,"name":"z","type":"INTEGER"},"expr":{"op":"scalar","query":{"project":{"input":{"limit":{"count":1,"input":{"scan":{"cols":[{"id":7,"name":"a","type":"INTEGER"},{"id":8,"name":"b","type":"INTEGER"}],"sources":["a","b"],"table":"t"}},"order":[{"expr":{"id":7,"name":"a","op":"column","type":"INTEGER"}}]}},"items":[{"col":{"id":9,"name":"b","type":"INTEGER"},"expr":{"id":8,"name":"b","op":"column","type":"INTEGER"}}]}},"type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"b","type":"INTEGER"}],"name":"t","rows":[[1,1],[0,0]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[0],[0]],"actual":[[1],[1]]}}

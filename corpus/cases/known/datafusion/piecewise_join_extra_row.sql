-- planfuzz case, format 1
-- id: df51cdf19f
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is extra
-- blame: datafusion.optimizer.enable_piecewise_merge_join
-- seed: 11
-- index: 465
-- expected: 2 rows
--   (0, -1)
--   (-1, NULL)
-- actual: 3 rows
--   (-1, NULL)
--   (0, NULL)
--   (0, -1)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t (a INTEGER) AS SELECT CAST(0 AS INTEGER) AS a
UNION ALL
SELECT CAST(-1 AS INTEGER) AS a;
SET datafusion.optimizer.enable_piecewise_merge_join = true;

SELECT t.a, t_2.a AS a_2
FROM t
LEFT JOIN t AS t_2 ON t_2.a < t.a;

-- planfuzz data: {"sql":"4382ffaf4f41198f","sum":"40ba1194e2465a5d","data":{"case":{"query":{"join":{"kind":"left","left":{"scan":{"cols":[{"id":9,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}},"on":{"args":[{"id":5,"name":"a","op":"column","type":"INTEGER"},{"id":9,"name":"a","op":"column","type":"INTEGER"}],"op":"\u003c","type":"BOOLEAN"},"right":{"scan":{"cols":[{"id":5,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}}}},"settings":{"datafusion.optimizer.enable_piecewise_merge_join":"true"},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"name":"t","partitions":2,"rows":[[0],[-1]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[0,-1],[-1,null]],"actual":[[-1,null],[0,null],[0,-1]]}}

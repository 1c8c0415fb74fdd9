-- planfuzz case, format 1
-- id: d7ee89713d
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- blame: simplify_expressions
-- seed: 31
-- index: 2394
-- error: "panic: assertion `left == right` failed\n  left: 3\n right: 2"
-- expected: 1 row
--   (0)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t (d INTEGER) AS VALUES (0);

SELECT DISTINCT ON (CAST(0 AS INTEGER), CAST(0 AS INTEGER) / CAST(1 AS INTEGER)) d
FROM t
ORDER BY
  CAST(0 AS INTEGER) NULLS LAST,
  CAST(0 AS INTEGER) / CAST(1 AS INTEGER) NULLS LAST,
  d NULLS LAST;

-- planfuzz data: {"sql":"8beff224efdc7b04","sum":"ae107b9766248749","data":{"case":{"query":{"distinct_on":{"input":{"scan":{"cols":[{"id":4,"name":"d","type":"INTEGER"}],"sources":["d"],"table":"t"}},"on":[{"op":"literal","type":"INTEGER","value":0},{"args":[{"op":"literal","type":"INTEGER","value":0},{"op":"literal","type":"INTEGER","value":1}],"op":"div","type":"INTEGER"}],"order":[{"expr":{"id":4,"name":"d","op":"column","type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"d","type":"INTEGER"}],"name":"t","rows":[[0]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[0]]}}

-- planfuzz case, format 1
-- id: f315676284
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- blame: datafusion.optimizer.enable_piecewise_merge_join
-- seed: 25
-- index: 4168
-- error: panic: internal error: entered unreachable code

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t1 (w INTEGER);
SET datafusion.optimizer.enable_piecewise_merge_join = true;

SELECT t1.w, t1_2.w AS w_2
FROM t1
LEFT JOIN t1 AS t1_2 ON 0 < t1.w;

-- planfuzz data: {"sql":"e288838d8cd17789","sum":"d89dd70ce09dc219","data":{"case":{"query":{"join":{"kind":"left","left":{"scan":{"cols":[{"id":1,"name":"w","type":"INTEGER"}],"sources":["w"],"table":"t1"}},"on":{"args":[{"op":"literal","type":"INTEGER","value":0},{"id":1,"name":"w","op":"column","type":"INTEGER"}],"op":"\u003c","type":"BOOLEAN"},"right":{"scan":{"cols":[{"id":5,"name":"w","type":"INTEGER"}],"sources":["w"],"table":"t1"}}}},"settings":{"datafusion.optimizer.enable_piecewise_merge_join":"true"},"tables":[{"columns":[{"name":"w","type":"INTEGER"}],"name":"t1"}]},"presets":{"datafusion.execution.target_partitions":"1"}}}

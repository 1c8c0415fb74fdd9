-- planfuzz case, format 1
-- id: 883d49f879
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is missing
-- blame: eliminate_cross_join, extract_equijoin_predicate
-- seed: 25
-- index: 136
-- expected: 1 row
--   (NULL, NULL, NULL)
-- actual: no rows

SET datafusion.execution.target_partitions = 1;
CREATE TABLE v (b INTEGER) AS VALUES (NULL);

SELECT v.b, v_2.b AS b_2, v_3.b AS b_3
FROM v
JOIN v AS v_2 ON v.b IS NOT DISTINCT FROM v_2.b
CROSS JOIN v AS v_3;

-- planfuzz data: {"sql":"c24e582d057e1fe6","sum":"eb1d3641616ae4b7","data":{"case":{"query":{"join":{"kind":"cross","left":{"join":{"kind":"inner","left":{"scan":{"cols":[{"id":4,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"v"}},"on":{"args":[{"id":4,"name":"a","op":"column","type":"INTEGER"},{"id":12,"name":"a","op":"column","type":"INTEGER"}],"op":"is_not_distinct","type":"BOOLEAN"},"right":{"scan":{"cols":[{"id":12,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"v"}}}},"right":{"scan":{"cols":[{"id":15,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"v"}}}},"tables":[{"columns":[{"name":"b","type":"INTEGER"}],"name":"v","rows":[[null]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[null,null,null]]}}

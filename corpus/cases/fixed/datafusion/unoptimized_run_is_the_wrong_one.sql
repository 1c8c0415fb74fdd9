-- planfuzz case, format 1
-- id: 628ab90ad1
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is missing
-- blame: optimize_projections
-- seed: 25
-- index: 4571
-- expected: 2 rows
--   (NULL)
--   (NULL)
-- actual: 1 row
--   (NULL)

SET datafusion.execution.target_partitions = 1;
CREATE TABLE u (a INTEGER, c INTEGER, UNIQUE (a)) AS VALUES (NULL, 0), (NULL, 1);

SELECT a
FROM u
GROUP BY a
ORDER BY pow(CAST(0 AS INTEGER), CAST(0 AS INTEGER)) NULLS LAST;

-- planfuzz data: {"sql":"90b91cedba1e7a67","sum":"f79b560fc3d259e8","data":{"case":{"query":{"sort":{"input":{"aggregate":{"input":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"u"}},"keys":[{"col":{"id":5,"name":"a","type":"INTEGER"},"expr":{"id":1,"name":"a","op":"column","type":"INTEGER"}}]}},"order":[{"expr":{"args":[{"op":"literal","type":"INTEGER","value":0},{"op":"literal","type":"INTEGER","value":0}],"name":"pow","op":"native","type":"DOUBLE"}}]}},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"c","type":"INTEGER"}],"keys":[{"columns":["a"],"source":"unique"}],"name":"u","rows":[[null,0],[null,1]]}]},"presets":{"datafusion.execution.target_partitions":"1"},"expected":[[null],[null]],"actual":[[null]]}}

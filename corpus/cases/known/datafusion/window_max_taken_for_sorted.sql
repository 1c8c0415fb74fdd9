-- known: window_max_taken_for_sorted
-- planfuzz case, format 1
-- id: c32137f46a
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: the rows are in the wrong order
-- suspects: OutputRequirements, EnsureRequirements
-- step is: outside the optimizer
-- needs: a call of max, a window function, a window frame, ORDER BY
-- seed: 255
-- index: 2834
-- expected: 2 rows, in order
--   (0, 0)
--   (0, NULL)
-- actual: 2 rows
--   (0, NULL)
--   (0, 0)

CREATE TABLE u (b INTEGER) AS VALUES (0), (0);

SELECT b, max(b) OVER (ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS s
FROM u
ORDER BY s;

-- planfuzz data: {"sql":"36152360abc97b5e","sum":"8b1553f9270fd948","data":{"case":{"query":{"sort":{"input":{"window":{"aggs":[{"args":[{"id":2,"name":"b","op":"column","type":"INTEGER"}],"col":{"id":6,"name":"s","type":"INTEGER"},"frame":{"end":-1,"start":-1099511627776,"unit":"ROWS"},"func":"max"}],"input":{"scan":{"cols":[{"id":2,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"u"}}}},"order":[{"expr":{"id":6,"name":"s","op":"column","type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"b","type":"INTEGER"}],"name":"u","rows":[[0],[0]]}]},"expected":[[0,0],[0,null]],"actual":[[0,null],[0,0]],"ordered":true,"dialect":{"default_null_order":true}}}

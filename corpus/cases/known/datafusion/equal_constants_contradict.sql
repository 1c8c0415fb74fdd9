-- known: equal_constants_contradict
-- planfuzz case, format 1
-- id: 007aed2fd6
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: wrong-result
-- reason: 1 row is missing
-- blame: push_down_filter, simplify_expressions
-- step: push_down_filter
-- step is: proved
-- needs: "the type DECIMAL(50\x2c2)", a filter
-- seed: 253
-- index: 4604
-- expected: 1 row
--   (0)
-- actual: no rows

CREATE TABLE t (a INTEGER, c DECIMAL(50,2)) AS VALUES (0, CAST('-1.50' AS DECIMAL(50,2)));

SELECT a
FROM t
WHERE CAST('-1.50' AS DECIMAL(50,2)) = c AND c = CAST('-1.50' AS DECIMAL(50,2));

-- planfuzz data: {"sql":"0934ea79f4b84ac5","sum":"b44db6d6b7525535","data":{"case":{"query":{"project":{"input":{"filter":{"cond":{"args":[{"args":[{"op":"literal","type":"ENGINE(DECIMAL(50,2))","value":{"rank":1,"ranked":"-1.50"}},{"id":36,"name":"c","op":"column","type":"ENGINE(DECIMAL(50,2))"}],"op":"=","type":"BOOLEAN"},{"args":[{"id":36,"name":"c","op":"column","type":"ENGINE(DECIMAL(50,2))"},{"op":"literal","type":"ENGINE(DECIMAL(50,2))","value":{"rank":1,"ranked":"-1.50"}}],"op":"=","type":"BOOLEAN"}],"op":"and","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":34,"name":"a","type":"INTEGER"},{"id":36,"name":"c","type":"ENGINE(DECIMAL(50,2))"}],"sources":["a","c"],"table":"t"}}}},"items":[{"col":{"id":34,"name":"a","type":"INTEGER"},"expr":{"id":34,"name":"a","op":"column","type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"c","type":"ENGINE(DECIMAL(50,2))"}],"name":"t","rows":[[0,{"rank":1,"ranked":"-1.50"}]]}]},"expected":[[0]],"step_diff":"@@ -1,3 +1,3 @@\n Projection: t.a\n-  Filter: Decimal256(-1.50,50,2) = t.c AND t.c = Decimal256(-1.50,50,2)\n+  Filter: Boolean(false)\n     TableScan: t\n"}}

-- known: simple_case_statistics
-- planfuzz case, format 1
-- id: 5c50f89f72
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: new-error
-- reason: only the optimized run fails
-- blame: statistics_propagation
-- step: statistics_propagation
-- step is: proved
-- needs: CASE or COALESCE, a filter
-- seed: 2
-- index: 671
-- error: Invalid Input Error: BindBuiltinScalarFunction did not return a BoundFunctionExpression

CREATE TABLE t (b VARCHAR);
INSERT INTO t VALUES ('b');

SELECT b FROM t WHERE CASE b WHEN 'a' THEN 'b' END = 'a';

-- planfuzz data: {"sql":"b23268664a6f3b2f","sum":"244f3c0da875daee","data":{"case":{"query":{"filter":{"cond":{"args":[{"args":[{"id":2,"name":"b","op":"column","type":"VARCHAR"},{"op":"literal","type":"VARCHAR","value":"a"},{"op":"literal","type":"VARCHAR","value":"b"},{"op":"literal","type":"VARCHAR"}],"op":"simple_case","type":"VARCHAR"},{"op":"literal","type":"VARCHAR","value":"a"}],"op":"=","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":2,"name":"b","type":"VARCHAR"}],"sources":["b"],"table":"t"}}}},"tables":[{"columns":[{"name":"b","type":"VARCHAR"}],"name":"t","rows":[["b"]]}]},"step_diff":"@@ -1,2 +1 @@\n-FILTER: expression=(CASE WHEN ((b = CAST('a' AS VARCHAR))) THEN (CAST('b' AS VARCHAR)) ELSE CAST(NULL AS VARCHAR) END = CAST('a' AS VARCHAR))\n-  SEQ_SCAN: table=memory.main.t; type=Sequential Scan\n+Invalid Input Error: BindBuiltinScalarFunction did not return a BoundFunctionExpression\n"}}

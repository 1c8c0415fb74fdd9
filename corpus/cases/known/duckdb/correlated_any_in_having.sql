-- planfuzz case, format 1
-- id: 3356f2d6ef
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: crash
-- reason: the engine crashed
-- blame: filter_pushdown
-- seed: 1
-- index: 715
-- error: INTERNAL Error: LogicalProjection::GetExpression - table index mismatch

CREATE TABLE u (b INTEGER);

SELECT b
FROM u
WHERE (
  SELECT CAST(0 AS BIGINT)
  FROM u AS u_2
  WHERE 0 = u.b
  HAVING count(*) < ANY (SELECT CAST(0 AS BIGINT) FROM u AS u_3 WHERE 0 = u.b)
) IS NULL;

-- planfuzz data: {"sql":"3eb67c98eee1fd78","sum":"088f20ad795d782b","data":{"case":{"query":{"filter":{"cond":{"args":[{"op":"scalar","query":{"project":{"input":{"filter":{"cond":{"args":[{"id":7,"name":"w","op":"column","type":"BIGINT"}],"name":"\u003c","op":"any","query":{"project":{"input":{"filter":{"cond":{"args":[{"op":"literal","type":"INTEGER","value":0},{"id":2,"name":"b","op":"column","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":9,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"u"}}}},"items":[{"col":{"id":14,"name":"m","type":"BIGINT"},"expr":{"op":"literal","type":"BIGINT","value":0}}]}},"type":"BOOLEAN"},"input":{"aggregate":{"aggs":[{"col":{"id":7,"name":"w","type":"BIGINT"},"func":"count"}],"input":{"filter":{"cond":{"args":[{"op":"literal","type":"INTEGER","value":0},{"id":2,"name":"b","op":"column","type":"INTEGER"}],"op":"=","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":4,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"u"}}}}}}}},"items":[{"col":{"id":13,"name":"w","type":"BIGINT"},"expr":{"op":"literal","type":"BIGINT","value":0}}]}},"type":"BIGINT"}],"op":"is_null","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":2,"name":"b","type":"INTEGER"}],"sources":["b"],"table":"u"}}}},"tables":[{"columns":[{"name":"b","type":"INTEGER"}],"name":"u"}]}}}

-- planfuzz case, format 1
-- id: 8ea3a22d97
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: crash
-- reason: the engine crashed
-- blame: unused_columns
-- seed: 26
-- index: 3894
-- error: INTERNAL Error: ExpressionExecutor::Execute called with a result vector of type DECIMAL(4,1) that does not match expression type INTEGER
-- expected: 1 row
--   (NULL)

COPY (
  SELECT CAST(NULL AS STRUCT(x INTEGER, y INTEGER, z STRUCT(x INTEGER, y INTEGER))) AS b WHERE FALSE
) TO 't-0.parquet';
COPY (
  SELECT CAST(NULL AS STRUCT(z STRUCT(x INTEGER, y INTEGER), y INTEGER)) AS b
) TO 't-1.parquet';
CREATE VIEW t AS
SELECT CAST(b AS STRUCT(x INTEGER, y INTEGER, z STRUCT(x INTEGER, y INTEGER))) AS b
FROM read_parquet(['t-0.parquet', 't-1.parquet'], union_by_name = true);

SELECT CAST(b.x AS DECIMAL(4,1))
FROM t
GROUP BY CAST(b.x AS DECIMAL(4,1));

-- planfuzz data: {"sql":"772e84d3269bb4d4","sum":"451ea5d663fcb000","data":{"case":{"query":{"aggregate":{"input":{"scan":{"cols":[{"id":2,"name":"b","type":"STRUCT(\"x\" INTEGER, \"y\" INTEGER, \"z\" STRUCT(\"x\" INTEGER, \"y\" INTEGER))"}],"sources":["b"],"table":"t"}},"keys":[{"col":{"id":9,"name":"y","type":"DECIMAL(4,1)"},"expr":{"args":[{"args":[{"id":2,"name":"b","op":"column","type":"STRUCT(\"x\" INTEGER, \"y\" INTEGER, \"z\" STRUCT(\"x\" INTEGER, \"y\" INTEGER))"}],"name":"x","op":"field","type":"INTEGER"}],"op":"cast","type":"DECIMAL(4,1)"}}]}},"tables":[{"columns":[{"name":"b","type":"STRUCT(\"x\" INTEGER, \"y\" INTEGER, \"z\" STRUCT(\"x\" INTEGER, \"y\" INTEGER))"}],"files":[{"columns":[{"name":"b","type":"STRUCT(\"x\" INTEGER, \"y\" INTEGER, \"z\" STRUCT(\"x\" INTEGER, \"y\" INTEGER))"}]},{"columns":[{"name":"b","type":"STRUCT(\"z\" STRUCT(\"x\" INTEGER, \"y\" INTEGER), \"y\" INTEGER)"}],"rows":[[null]]}],"name":"t","rows":[[null]]}]},"expected":[[null]]}}

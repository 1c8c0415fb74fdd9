-- planfuzz case, format 1
-- id: ee87864c68
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: crash
-- reason: the engine crashed
-- blame: unused_columns
-- seed: 44
-- index: 11921
-- error: INTERNAL Error: ExpressionExecutor::Execute called with a result vector of type BIGINT that does not match expression type STRUCT(x BIGINT, y SMALLINT)
-- expected: 1 row
--   (NULL)

COPY (SELECT CAST(NULL AS STRUCT(x BIGINT, y VARCHAR)) AS c) TO 't-0.parquet';
COPY (
  SELECT CAST(NULL AS STRUCT(x BIGINT, y VARCHAR, z STRUCT(x BIGINT, y SMALLINT))) AS c WHERE FALSE
) TO 't-1.parquet';
CREATE VIEW t AS
SELECT CAST(c AS STRUCT(x BIGINT, y VARCHAR, z STRUCT(x BIGINT, y SMALLINT))) AS c
FROM read_parquet(['t-0.parquet', 't-1.parquet'], union_by_name = true);

SELECT c.z.x FROM t;

-- planfuzz data: {"sql":"3f874d6f14db4481","sum":"9680ab6db3e10b9b","data":{"case":{"query":{"project":{"input":{"scan":{"cols":[{"id":3,"name":"c","type":"STRUCT(\"x\" BIGINT, \"y\" VARCHAR, \"z\" STRUCT(\"x\" BIGINT, \"y\" SMALLINT))"}],"sources":["c"],"table":"t"}},"items":[{"col":{"id":7,"name":"w","type":"BIGINT"},"expr":{"args":[{"args":[{"id":3,"name":"c","op":"column","type":"STRUCT(\"x\" BIGINT, \"y\" VARCHAR, \"z\" STRUCT(\"x\" BIGINT, \"y\" SMALLINT))"}],"name":"z","op":"field","type":"STRUCT(\"x\" BIGINT, \"y\" SMALLINT)"}],"name":"x","op":"field","type":"BIGINT"}}]}},"tables":[{"columns":[{"name":"c","type":"STRUCT(\"x\" BIGINT, \"y\" VARCHAR, \"z\" STRUCT(\"x\" BIGINT, \"y\" SMALLINT))"}],"files":[{"columns":[{"name":"c","type":"STRUCT(\"x\" BIGINT, \"y\" VARCHAR)"}],"rows":[[null]]},{"columns":[{"name":"c","type":"STRUCT(\"x\" BIGINT, \"y\" VARCHAR, \"z\" STRUCT(\"x\" BIGINT, \"y\" SMALLINT))"}]}],"name":"t","rows":[[null]]}]},"expected":[[null]]}}

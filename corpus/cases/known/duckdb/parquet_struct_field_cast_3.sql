-- planfuzz case, format 1
-- id: bb793676de
-- target: duckdb
-- version: 2.0.0
-- dialect: duckdb
-- verdict: crash
-- reason: the engine crashed
-- blame: filter_pushdown, unused_columns
-- seed: 44
-- index: 38400
-- error: INTERNAL Error: Vector::Reference used on vector of different type (source INTEGER referenced STRUCT(x INTEGER, y INTEGER))

COPY (
  SELECT
    CAST(NULL AS INTEGER) AS a,
    CAST(NULL AS STRUCT(x INTEGER, y BOOLEAN, z STRUCT(x INTEGER, y INTEGER))) AS c WHERE FALSE
) TO 't-0.parquet';
COPY (
  SELECT CAST(NULL AS INTEGER) AS a, CAST(NULL AS STRUCT(y BOOLEAN, x SMALLINT)) AS c WHERE FALSE
) TO 't-1.parquet';
CREATE VIEW t AS
SELECT a, CAST(c AS STRUCT(x INTEGER, y BOOLEAN, z STRUCT(x INTEGER, y INTEGER))) AS c
FROM read_parquet(['t-0.parquet', 't-1.parquet'], union_by_name = true);

SELECT a FROM t WHERE c.z.x IS NULL;

-- planfuzz data: {"sql":"03fba4b79a6b60fd","sum":"601ac4f25db44570","data":{"case":{"query":{"project":{"input":{"filter":{"cond":{"args":[{"args":[{"args":[{"id":13,"name":"c","op":"column","type":"STRUCT(\"x\" INTEGER, \"y\" BOOLEAN, \"z\" STRUCT(\"x\" INTEGER, \"y\" INTEGER))"}],"name":"z","op":"field","type":"STRUCT(\"x\" INTEGER, \"y\" INTEGER)"}],"name":"x","op":"field","type":"INTEGER"}],"op":"is_null","type":"BOOLEAN"},"input":{"scan":{"cols":[{"id":11,"name":"a","type":"INTEGER"},{"id":13,"name":"c","type":"STRUCT(\"x\" INTEGER, \"y\" BOOLEAN, \"z\" STRUCT(\"x\" INTEGER, \"y\" INTEGER))"}],"sources":["a","c"],"table":"t"}}}},"items":[{"col":{"id":11,"name":"a","type":"INTEGER"},"expr":{"id":11,"name":"a","op":"column","type":"INTEGER"}}]}},"tables":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"c","type":"STRUCT(\"x\" INTEGER, \"y\" BOOLEAN, \"z\" STRUCT(\"x\" INTEGER, \"y\" INTEGER))"}],"files":[{"columns":[{"name":"a","type":"INTEGER"},{"name":"c","type":"STRUCT(\"x\" INTEGER, \"y\" BOOLEAN, \"z\" STRUCT(\"x\" INTEGER, \"y\" INTEGER))"}]},{"columns":[{"name":"a","type":"INTEGER"},{"name":"c","type":"STRUCT(\"y\" BOOLEAN, \"x\" SMALLINT)"}]}],"name":"t"}]}}}

-- known: prepared_alias_reused
-- planfuzz case, format 1
-- id: 3d1ec67bde
-- target: datafusion
-- version: 55.0.0
-- core: datafusion crate 55.2.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- blame: common_sub_expression_eliminate, optimize_projections
-- needs: DISTINCT in an aggregate, a prepared statement, a call of abs, a call of avg, an aggregate without GROUP BY, an aggregation, an empty table
-- seed: 54
-- index: 1670
-- error: "Optimizer rule 'optimize_projections' failed\ncaused by\nCheck optimizer-specific invariants after optimizer rule: optimize_projections\ncaused by\nInternal error: Assertion failed: compatible: Failed due to a difference in schemas: original schema: DFSchema { inner: Schema { fields: [Field { name: \"m\", data_type: Float64, nullable: true }, Field { name: \"n\", data_type: Float64, nullable: true }, Field { name: \"p\", data_type: Int32, nullable: true }], metadata: {} }, field_qualifiers: [None, None, None], functional_dependencies: FunctionalDependencies { deps: [] } }, new schema: DFSchema { inner: Schema { fields: [Field { name: \"m\", data_type: Float64, nullable: true }, Field { name: \"n\", data_type: Float64, nullable: true }, Field { name: \"p\", data_type: Float64, nullable: true }], metadata: {} }, field_qualifiers: [None, None, None], functional_dependencies: FunctionalDependencies { deps: [] } }.\nThis issue was likely caused by a bug in DataFusion's code. Please help us to resolve this by filing a bug report in our issue tracker: https://github.com/apache/datafusion/issues"
-- expected: 1 row
--   (NULL, NULL, NULL)

CREATE TABLE t (a INTEGER);

PREPARE p AS
SELECT avg(DISTINCT abs(a)) AS m, avg(abs(a)) AS n, min(abs(a)) AS p
FROM t;
EXECUTE p;

-- planfuzz data: {"sql":"1ac0d3f5bdc43a10","sum":"d75a11791c36dd8e","data":{"case":{"form":"prepared","query":{"aggregate":{"aggs":[{"args":[{"args":[{"id":1,"name":"a","op":"column","type":"INTEGER"}],"op":"abs","type":"INTEGER"}],"col":{"id":12,"name":"m","type":"DOUBLE"},"distinct":true,"func":"avg"},{"args":[{"args":[{"id":1,"name":"a","op":"column","type":"INTEGER"}],"op":"abs","type":"INTEGER"}],"col":{"id":13,"name":"n","type":"DOUBLE"},"func":"avg"},{"args":[{"args":[{"id":1,"name":"a","op":"column","type":"INTEGER"}],"op":"abs","type":"INTEGER"}],"col":{"id":14,"name":"p","type":"INTEGER"},"func":"min"}],"input":{"scan":{"cols":[{"id":1,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}}}},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"name":"t"}]},"expected":[[null,null,null]]}}

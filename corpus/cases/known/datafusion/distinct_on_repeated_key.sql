-- planfuzz case, format 1
-- id: 9fce60b042
-- target: datafusion
-- version: 55.0.0
-- dialect: datafusion
-- verdict: crash
-- reason: the engine crashed
-- seed: 24
-- index: 402
-- error: "Optimizer rule 'replace_distinct_aggregate' failed\ncaused by\nCheck optimizer-specific invariants after optimizer rule: replace_distinct_aggregate\ncaused by\nInternal error: Assertion failed: compatible: Failed due to a difference in schemas: original schema: DFSchema { inner: Schema { fields: [Field { name: \"a\", data_type: Int32, nullable: true }], metadata: {} }, field_qualifiers: [Some(Bare { table: \"t\" })], functional_dependencies: FunctionalDependencies { deps: [] } }, new schema: DFSchema { inner: Schema { fields: [], metadata: {} }, field_qualifiers: [], functional_dependencies: FunctionalDependencies { deps: [] } }.\nThis issue was likely caused by a bug in DataFusion's code. Please help us to resolve this by filing a bug report in our issue tracker: https://github.com/apache/datafusion/issues"

SET datafusion.execution.target_partitions = 1;
CREATE TABLE t (a INTEGER);

SELECT DISTINCT ON (a, a) a FROM t;

-- planfuzz data: {"sql":"027cf8c6f484cc26","sum":"708bb5bfe7eca967","data":{"case":{"query":{"distinct_on":{"input":{"scan":{"cols":[{"id":6,"name":"a","type":"INTEGER"}],"sources":["a"],"table":"t"}},"on":[{"id":6,"name":"a","op":"column","type":"INTEGER"},{"id":6,"name":"a","op":"column","type":"INTEGER"}]}},"tables":[{"columns":[{"name":"a","type":"INTEGER"}],"name":"t"}]},"presets":{"datafusion.execution.target_partitions":"1"}}}

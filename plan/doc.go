// Package plan defines what planfuzz tests: a case, with its tables and its
// query as a typed tree of operators.
//
// Trees are immutable and share subtrees freely: to change a node, copy it.
// Columns are identified by id; their names are for display only. [Validate]
// states every invariant, [Derive] computes what rules need to know about a
// node, and [Map] is the one way to take any node apart and rebuild it.
package plan

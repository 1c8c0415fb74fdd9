// Package rules holds the rewrites of the builtin optimizer, one to a file.
// [Batches] puts them in order.
//
// A rule is sound if every legal answer of the new plan is one of the old, at
// the same odds where random() decides. It may drop an error that arises only
// on a discarded value. It may neither add an error nor lose one on a value
// that the answer uses. Evaluation is eager: every conjunct of a filter or a
// join condition sees every row or pair, and both inputs of a join and every
// CTE are computed. Only CASE and COALESCE are lazy, and a subquery runs only
// when a row reaches it.
package rules

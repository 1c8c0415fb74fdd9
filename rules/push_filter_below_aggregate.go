package rules

import (
	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
)

// pushFilterBelowAggregateRule tests a conjunct on grouping keys before
// grouping. If it has one value for all rows of a group, it removes the group
// whole or not at all, and it meets no value that it did not meet before.
//
// It must refuse these:
//
//	SELECT count(*) FROM t HAVING 1 = 0                               -- a row from no rows
//	SELECT a FROM t GROUP BY ROLLUP (a) HAVING a IS NOT NULL          -- NULL in the total's row
//	SELECT count(*) FROM t GROUP BY d HAVING CAST(d AS TEXT) = '0.0'  -- splits 0.0 from -0.0
//	SELECT count(*) FROM t GROUP BY a HAVING random() < 0.5           -- one draw a group
func pushFilterBelowAggregateRule() optimizer.Rule {
	return optimizer.Rule{
		Name: "push_filter_below_aggregate",
		Doc:  "Moves a filter on grouping keys below the aggregate.",
		Guards: []optimizer.Guard{
			{Name: "no_empty_set", Doc: "An empty grouping set returns a row even when the filter has dropped all input.", Faults: []string{"K5"}},
			{Name: "in_every_set", Doc: "A grouping set that lacks a key returns NULL for it, whatever the input holds.", Faults: []string{"K6"}},
			{Name: "key_safe", Doc: "A conjunct that tells equal keys apart would drop a part of a group.", Faults: []string{"K7"}},
			{Name: "repeatable", Doc: "A volatile conjunct or key would draw anew for each row of a group."},
		},
		Rewrite: func(c *optimizer.Context, n plan.Node) plan.Node {
			f, agg, ok := filterOver[*plan.Aggregate](n)
			if !ok {
				return nil
			}
			return sinkConjuncts(f, func(e *plan.Expr) *plan.Expr {
				if readsCall(e, agg.Aggs) || readsItem(e, agg.Keys, (*plan.Expr).HasSubquery) ||
					!sameInEverySet(c, e, agg) || !c.Guard("key_safe", e.KeySafe()) {
					return nil
				}
				if e = e.Substitute(itemExprs(agg.Keys)); !c.Guard("repeatable", repeatable(e)) {
					return nil
				}
				return e
			})
		},
	}
}

// sameInEverySet reports whether each output row of agg gives e the value that
// its input rows do. A key that is in every set implies that none is empty.
func sameInEverySet(c *optimizer.Context, e *plan.Expr, agg *plan.Aggregate) bool {
	readsKey, inEverySet := false, true
	for i, k := range agg.Keys {
		if e.Free().Has(k.Col.ID) {
			readsKey, inEverySet = true, inEverySet && agg.InEverySet(i)
		}
	}
	if readsKey {
		return c.Guard("in_every_set", inEverySet)
	}
	return c.Guard("no_empty_set", !agg.HasEmptySet())
}

// readsCall reports whether e reads the result of one of the calls.
func readsCall(e *plan.Expr, calls []plan.Agg) bool {
	for i := range calls {
		if e.Free().Has(calls[i].Col.ID) {
			return true
		}
	}
	return false
}

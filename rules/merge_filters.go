package rules

import (
	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
)

// mergeFiltersRule moves conjuncts into the filter below, so that those which
// can go further are not stuck behind one that cannot. A row passes both
// filters exactly when it passes their conjunction.
//
// A merged conjunct also sees the rows that the lower filter drops, so this
// must stay as it is:
//
//	SELECT * FROM (SELECT * FROM t WHERE a <> 0) WHERE 10 // a > 1
func mergeFiltersRule() optimizer.Rule {
	return optimizer.Rule{
		Name: "merge_filters",
		Doc:  "Moves a filter's conjuncts into the filter below it.",
		Guards: []optimizer.Guard{
			{Name: "total", Doc: "A conjunct that can fail must not see the rows that the lower filter drops."},
		},
		Rewrite: func(c *optimizer.Context, n plan.Node) plan.Node {
			upper, lower, ok := filterOver[*plan.Filter](n)
			if !ok {
				return nil
			}
			// Merging a volatile conjunct would only add draws.
			moved, kept := splitConjuncts(upper.Cond, func(e *plan.Expr) bool {
				return !e.Volatile() && c.Guard("total", !e.Fallible())
			})
			if len(moved) == 0 {
				return nil
			}
			return plan.Where(plan.Where(lower.Input, append(plan.Conjuncts(lower.Cond), moved...)...), kept...)
		},
	}
}

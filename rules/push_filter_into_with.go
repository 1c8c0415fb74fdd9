package rules

import (
	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
)

// pushFilterIntoWithRule moves a filter onto the query that follows a CTE.
// WITH returns that query's rows as they are, so the filter sees the same ones.
// The definition is not touched: other references may need its other rows.
func pushFilterIntoWithRule() optimizer.Rule {
	return optimizer.Rule{
		Name: "push_filter_into_with",
		Doc:  "Moves a filter from above a WITH onto the query that uses the CTE.",
		Rewrite: func(_ *optimizer.Context, n plan.Node) plan.Node {
			f, with, ok := filterOver[*plan.With](n)
			if !ok {
				return nil
			}
			out := *with
			out.Body = &plan.Filter{Input: with.Body, Cond: f.Cond}
			return &out
		},
	}
}

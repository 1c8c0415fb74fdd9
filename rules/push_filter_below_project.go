package rules

import (
	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
)

// pushFilterBelowProjectRule replaces each column in a conjunct by the
// expression that computes it. A projection keeps one row for each row, so the
// conjunct sees the same rows as before, and the projection fewer.
//
// The expression is then computed twice and must give one value. Here the
// filter would test another draw than the one that is returned:
//
//	SELECT * FROM (SELECT random() < 0.5 AS heads FROM t) WHERE heads
func pushFilterBelowProjectRule() optimizer.Rule {
	return optimizer.Rule{
		Name: "push_filter_below_project",
		Doc:  "Moves a filter below a projection, by substituting the projection's expressions.",
		Guards: []optimizer.Guard{
			{Name: "repeatable", Doc: "A substituted expression is computed twice, so it must not be volatile.", Faults: []string{"K10"}},
		},
		Rewrite: func(c *optimizer.Context, n plan.Node) plan.Node {
			f, p, ok := filterOver[*plan.Project](n)
			if !ok {
				return nil
			}
			return sinkConjuncts(f, func(e *plan.Expr) *plan.Expr {
				// A subquery is too dear to run twice.
				if e.Volatile() || readsItem(e, p.Items, (*plan.Expr).HasSubquery) ||
					!c.Guard("repeatable", !readsItem(e, p.Items, (*plan.Expr).Volatile)) {
					return nil
				}
				return e.Substitute(itemExprs(p.Items))
			})
		},
	}
}

package rules

import (
	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
)

// pushJoinConditionRule turns a conjunct of ON that reads one input into a
// filter on that input. A row that fails it matches nothing, so it may as well
// be gone, unless the join returns that input's unmatched rows:
//
//	SELECT * FROM t LEFT JOIN r ON a = c AND a > 5
//	SELECT * FROM t ANTI JOIN r ON a = c AND a > 5
//
// The filter runs even if the other input is empty and there is no pair to test.
func pushJoinConditionRule() optimizer.Rule {
	return optimizer.Rule{
		Name: "push_join_condition",
		Doc:  "Moves the conjuncts of a join condition that read one input onto that input.",
		Guards: []optimizer.Guard{
			{Name: "not_preserved", Doc: "An outer or anti join returns the rows of its preserved input that fail the condition.", Faults: []string{"K4"}},
			{Name: "total", Doc: "A conjunct that can fail must not run when the other input is empty."},
		},
		Rewrite: func(c *optimizer.Context, n plan.Node) plan.Node {
			j, ok := n.(*plan.Join)
			if !ok || j.On == nil {
				return nil
			}
			preserved := [2]bool{j.Kind.PadsRight() || j.Kind == plan.AntiJoin, j.Kind.PadsLeft()}
			// SQL does not say how often a join condition draws, so a volatile one is left alone.
			r := routeConjuncts(j.On, j.Left, j.Right, !preserved[leftInput], func(e *plan.Expr, to joinSide) bool {
				return to != bothInputs && repeatable(e) && c.Guard("not_preserved", !preserved[to]) && c.Guard("total", !e.Fallible())
			})
			if r == nil {
				return nil
			}
			out := &plan.Join{Kind: j.Kind, Left: r.left, Right: r.right, On: plan.And(r.kept...), Lateral: j.Lateral}
			if len(r.kept) == 0 && j.Kind == plan.InnerJoin {
				out.Kind, out.On = plan.CrossJoin, nil
			}
			return out
		},
	}
}

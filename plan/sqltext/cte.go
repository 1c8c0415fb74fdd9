package sqltext

import "github.com/planfuzz/planfuzz/plan"

// rereadsChoice reports whether it would show if an engine computed the CTE
// again for each read.
func rereadsChoice(n *plan.With) bool { return !plan.Deterministic(n.Def) && reads(n.Body, n.ID) > 1 }

// reads counts how often n would compute an inlined CTE; 2 stands for any more than 1.
func reads(n plan.Node, id plan.CTEID) int {
	count := 0
	switch n := n.(type) {
	case *plan.CTERef:
		if n.ID == id {
			return 1
		}
	case *plan.With:
		if count = reads(n.Def, id); count > 0 {
			count *= max(1, reads(n.Body, n.ID))
		}
		return min(2, count+reads(n.Body, id))
	case *plan.Recursive:
		count = reads(n.Step, id)
	case *plan.Join:
		if n.Lateral {
			count = reads(n.Right, id)
		}
	}
	plan.Map(n, plan.Mapper{
		Input: func(in plan.Node) plan.Node { count += reads(in, id); return in },
		Expr: func(e *plan.Expr) *plan.Expr {
			return e.MapQueries(func(q plan.Node) plan.Node { count += 2 * reads(q, id); return q })
		},
	})
	return min(2, count)
}

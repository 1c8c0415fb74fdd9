package rules

import (
	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
)

// pushFilterBelowSortRule filters before sorting: a sort neither adds nor drops
// a row. One with a limit or an offset does, and which rows it keeps depends
// on all the others:
//
//	SELECT * FROM (SELECT a FROM t ORDER BY a LIMIT 1) WHERE a = 2
func pushFilterBelowSortRule() optimizer.Rule {
	return optimizer.Rule{
		Name: "push_filter_below_sort",
		Doc:  "Moves a filter below a sort that has no limit.",
		Guards: []optimizer.Guard{
			{Name: "no_limit", Doc: "A limit or an offset counts the rows that the filter would drop.", Faults: []string{"K1"}},
		},
		Rewrite: func(c *optimizer.Context, n plan.Node) plan.Node {
			f, ok := n.(*plan.Filter)
			if !ok {
				return nil
			}
			keepsAll := true
			switch below := f.Input.(type) {
			case *plan.Sort:
			case *plan.Limit:
				keepsAll = below.Count == plan.NoLimit && below.Offset == 0
			default:
				return nil
			}
			return sinkUnchanged(f, func(e *plan.Expr) bool { return !e.Volatile() && c.Guard("no_limit", keepsAll) })
		},
	}
}

package rules

import (
	"slices"

	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
)

// groupedSubquery is an aggregate with the chain of operators above it.
type groupedSubquery struct {
	above []plan.Node // from the top down
	agg   *plan.Aggregate
}

// groupedSubqueryAt returns the chain from n down to an aggregate, or nil.
func groupedSubqueryAt(n plan.Node) *groupedSubquery {
	var above []plan.Node
	for {
		switch op := n.(type) {
		case *plan.Aggregate:
			return &groupedSubquery{above, op}
		case *plan.Project, *plan.Filter, *plan.Sort, *plan.Limit, *plan.Window:
			above, n = append(above, n), plan.Inputs(n)[0]
		default:
			return nil
		}
	}
}

func (s *groupedSubquery) top() plan.Node {
	if len(s.above) > 0 {
		return s.above[0]
	}
	return s.agg
}

// groupByGroup reports whether the operators above the aggregate treat each
// group without regard to the others.
func (s *groupedSubquery) groupByGroup() bool {
	return !slices.ContainsFunc(s.above, func(n plan.Node) bool {
		switch n.(type) {
		case *plan.Limit, *plan.Window:
			return true
		}
		return false
	})
}

// source returns the expression over the aggregate's input whose value, in
// every row of a group, equals the subquery's column g; or nil.
func (s *groupedSubquery) source(c *optimizer.Context, g *plan.Expr) *plan.Expr {
	for _, n := range s.above {
		if p, ok := n.(*plan.Project); ok {
			g = g.Substitute(itemExprs(p.Items))
		}
	}
	id := g.Column().ID
	for i, k := range s.agg.Keys {
		if k.Col.ID == id && !k.Expr.HasSubquery() &&
			c.Guard("grouping_key", !k.Expr.Volatile()) && c.Guard("key_in_every_set", s.agg.InEverySet(i)) {
			return k.Expr
		}
	}
	for _, a := range s.agg.Aggs {
		if a.Col.ID == id && len(a.Args) == 1 && a.Args[0].Type() == g.Type() && !a.Args[0].HasSubquery() && c.Guard("grouping_key", false) {
			return a.Args[0]
		}
	}
	return nil
}

// joinedWith returns the subquery with table joined to the aggregate's input.
// The carried columns of table come out on top under their old ids.
func (s *groupedSubquery) joinedWith(c *optimizer.Context, table plan.Node, on *plan.Expr, carried plan.ColumnSet) plan.Node {
	// A grouping key defines its id, so the table gives its own up.
	moved := c.IDs().Copy(table)
	renamed := byPosition(table.Columns(), moved.Columns())
	var keys []plan.Item
	for _, col := range columnsAmong(table, carried) {
		keys = append(keys, plan.Item{Col: col, Expr: renamed[col.ID]})
	}
	join := &plan.Join{Kind: plan.InnerJoin, Left: s.agg.Input, Right: moved, On: on.Substitute(renamed)}
	var out plan.Node = groupedAlsoBy(s.agg, join, keys)
	for _, n := range slices.Backward(s.above) {
		if _, having := n.(*plan.Filter); !having || !c.Guard("keeps_having", false) {
			out = carrying(n, out, carried)
		}
	}
	return out
}

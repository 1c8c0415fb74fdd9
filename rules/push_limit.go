package rules

import (
	"math"
	"slices"

	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
)

// pushLimitRule copies a limit into an input each of whose rows gives at least
// one output row: that of a projection, a branch of UNION ALL, the preserved
// side of an outer join. The first n output rows can then be taken from the
// first n input rows. The original stays, to make the final cut.
//
// It must refuse these:
//
//	SELECT * FROM t JOIN r ON a = c LIMIT 1        -- the kept row may have no partner
//	SELECT * FROM t FULL JOIN r ON a = c LIMIT 1   -- partners of the others would be padded
//	SELECT a FROM t UNION SELECT c FROM r LIMIT 2  -- the kept rows may be equal
func pushLimitRule() optimizer.Rule {
	return optimizer.Rule{
		Name: "push_limit",
		Doc:  "Copies a limit below a projection, into UNION ALL and into the preserved input of an outer join.",
		Guards: []optimizer.Guard{
			{Name: "no_offset", Doc: "Under an offset the copy must keep the skipped rows too.", Faults: []string{"K12"}},
			{Name: "preserved", Doc: "An inner, semi or anti join may drop the rows that the copy keeps."},
			{Name: "not_padded", Doc: "A full join pads the partners of the rows that the copy drops.", Faults: []string{"K13"}},
			{Name: "union_all", Doc: "UNION may merge the rows that the copy keeps."},
		},
		Rewrite: func(c *optimizer.Context, n plan.Node) plan.Node {
			l, ok := n.(*plan.Limit)
			// Computed keys are not worth computing twice.
			if !ok || l.Count == plan.NoLimit || l.Count > math.MaxInt64-l.Offset || !sortsByColumns(l.Order) {
				return nil
			}
			return withInput(l, limitInputs(c, l))
		},
	}
}

// limitInputs returns l's input with copies of l on those of its own inputs that can take one.
func limitInputs(c *optimizer.Context, l *plan.Limit) plan.Node {
	switch below := l.Input.(type) {
	case *plan.Project:
		if order := substituteKeys(l.Order, itemExprs(below.Items)); sortsByColumns(order) {
			return withInput(below, limitCopy(c, l, below.Input, order))
		}
	case *plan.SetOp:
		if below.Kind == plan.Union && c.Guard("union_all", below.All) {
			return plan.Map(below, plan.Mapper{Input: func(in plan.Node) plan.Node {
				return limitCopy(c, l, in, substituteKeys(l.Order, byPosition(below.Cols, in.Columns())))
			}})
		}
	case *plan.Join:
		side, other := below.Left, below.Right
		if below.Kind == plan.RightJoin {
			side, other = other, side
		}
		otherCols := plan.Output(other)
		if slices.ContainsFunc(l.Order, func(k plan.SortKey) bool { return k.Expr.Free().Intersects(otherCols) }) ||
			!c.Guard("preserved", below.Kind.PadsLeft() || below.Kind.PadsRight()) || !c.Guard("not_padded", below.Kind != plan.FullJoin) {
			break
		}
		return plan.Map(below, plan.Mapper{Input: func(in plan.Node) plan.Node {
			if in != side {
				return in
			}
			return limitCopy(c, l, in, l.Order)
		}})
	}
	return l.Input
}

// limitCopy cuts input down to the rows that l can need, unless it is that short already.
func limitCopy(c *optimizer.Context, l *plan.Limit, input plan.Node, order []plan.SortKey) plan.Node {
	count := l.Count
	if !c.Guard("no_offset", l.Offset == 0) {
		count += l.Offset
	}
	if old, ok := input.(*plan.Limit); ok && old.Count != plan.NoLimit && old.Count <= count {
		return input
	}
	return &plan.Limit{Input: input, Order: order, Count: count}
}

func sortsByColumns(order []plan.SortKey) bool {
	return !slices.ContainsFunc(order, func(k plan.SortKey) bool { return k.Expr.Op() != plan.OpColumn })
}

func substituteKeys(order []plan.SortKey, by map[plan.ColumnID]*plan.Expr) []plan.SortKey {
	order = slices.Clone(order)
	for i := range order {
		order[i].Expr = order[i].Expr.Substitute(by)
	}
	return order
}

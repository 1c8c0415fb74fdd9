package rules

import (
	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
)

// eliminateOuterJoinRule stops an outer join from padding rows that the
// operator above it would discard.
//
// A filter, an inner join and a semi join discard a row for which their
// condition is never TRUE. If that is so whenever one side's columns are all
// NULL, the rows padded on that side need not be made. An anti join does the
// opposite: it keeps the rows that match nothing. So although b = c rejects
// NULL, this returns the rows of t that have no partner in r:
//
//	FROM t LEFT JOIN r ON a = c WHERE NOT EXISTS (FROM s WHERE b = c)
//
// What is written inside a subquery does not count until it has been pulled up
// into a join's condition.
func eliminateOuterJoinRule() optimizer.Rule {
	return optimizer.Rule{
		Name: "eliminate_outer_join",
		Doc:  "Makes an outer join inner, or a full join one-sided, where the filter or join above it discards the padded rows.",
		Guards: []optimizer.Guard{
			{Name: "rejects_nulls",
				Doc: "A condition such as IS NULL or COALESCE can be TRUE for a padded row."},
			{Name: "both_sides_rejected",
				Doc: "A condition that rejects one side of a full join leaves the rows that are padded on the other."},
			{Name: "not_exists_keeps_padding", Faults: []string{"B12"},
				Doc: "A padded row matches nothing, so NOT EXISTS keeps it: the published claim that it makes the join inner is backwards."},
			{Name: "not_in_keeps_padding", Faults: []string{"B13"},
				Doc: "NULL NOT IN an empty subquery is TRUE."},
			{Name: "outer_join_keeps_padding",
				Doc: "An outer join keeps the rows of its preserved input, whatever its condition rejects."},
		},
		Rewrite: eliminateOuterJoin,
	}
}

func eliminateOuterJoin(c *optimizer.Context, n plan.Node) plan.Node {
	switch n := n.(type) {
	case *plan.Filter:
		if join := lessOuter(c, n.Input, n.Cond); join != nil {
			return withInput(n, join)
		}
	case *plan.Join:
		if n.On == nil {
			return nil
		}
		if left := lessOuterLeftInput(c, n); left != nil {
			out := *n
			out.Left = left
			return &out
		}
		if right := lessOuter(c, n.Right, n.On); right != nil && c.Guard("outer_join_keeps_padding", !n.Kind.PadsLeft()) {
			out := *n
			out.Right = right
			return &out
		}
	}
	return nil
}

func lessOuterLeftInput(c *optimizer.Context, n *plan.Join) *plan.Join {
	if left := lessOuter(c, n.Left, n.On); left != nil {
		if c.Guard("not_exists_keeps_padding", n.Kind != plan.AntiJoin) && c.Guard("outer_join_keeps_padding", !n.Kind.PadsRight()) {
			return left
		}
		return nil
	}
	if n.Kind != plan.AntiJoin {
		return nil
	}
	for _, e := range plan.Conjuncts(n.On) {
		if e.Op() != plan.OpIsNotFalse {
			continue
		}
		if left := lessOuter(c, n.Left, e.Arg(0)); left != nil && c.Guard("not_in_keeps_padding", false) {
			return left
		}
	}
	return nil
}

// lessOuter returns the outer join n without the padded rows for which cond
// cannot be TRUE. It returns nil if n is no outer join, or there are none.
func lessOuter(c *optimizer.Context, n plan.Node, cond *plan.Expr) *plan.Join {
	join, ok := n.(*plan.Join)
	if !ok {
		return nil
	}
	rejects := func(side plan.Node) bool {
		cols := plan.Output(side)
		return cond.Free().Intersects(cols) && c.Guard("rejects_nulls", cond.Rejects(cols))
	}
	left, right := join.Kind.PadsLeft() && rejects(join.Left), join.Kind.PadsRight() && rejects(join.Right)
	if !left && !right {
		return nil
	}
	out := *join
	switch {
	case join.Kind != plan.FullJoin || c.Guard("both_sides_rejected", left && right):
		out.Kind = plan.InnerJoin
	case left:
		out.Kind = plan.LeftJoin
	default:
		out.Kind = plan.RightJoin
	}
	return &out
}

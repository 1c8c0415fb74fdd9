package rules

import (
	"slices"

	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
)

// markJoin replaces one EXISTS or IN anywhere in n, a filter or a projection
// over input, by a test for a match in a left join. The subquery is grouped by
// the columns that the join equates, so that no row is repeated. Such a mark
// is TRUE or FALSE: an IN that can be unknown stays a subquery.
func markJoin(c *optimizer.Context, n, input plan.Node) plan.Node {
	var candidates []*plan.Expr
	for _, e := range plan.Exprs(n) {
		e.Walk(func(e *plan.Expr) {
			if e.Op() == plan.OpExists || e.Op() == plan.OpAny {
				candidates = append(candidates, e)
			}
		})
	}
	for _, subquery := range candidates {
		join, mark := leftJoinForMark(c, input, subquery)
		if join == nil {
			continue
		}
		replace := func(e *plan.Expr) *plan.Expr {
			if e == subquery {
				return mark
			}
			return e
		}
		return exactColumns(plan.Map(n, plan.Mapper{
			Input: func(plan.Node) plan.Node { return join },
			Expr:  func(e *plan.Expr) *plan.Expr { return e.Transform(replace) },
		}), n.Columns())
	}
	return nil
}

// leftJoinForMark returns the join, and what stands for e above it; or nil.
func leftJoinForMark(c *optimizer.Context, input plan.Node, e *plan.Expr) (*plan.Join, *plan.Expr) {
	sub := decorrelatePredicate(c, input, e)
	// The operands count here: the join lifts them out of any CASE that protects them.
	if sub == nil || !c.Guard("total_subquery", !e.Fallible()) {
		return nil, nil
	}
	conjuncts, inner := slices.Concat(sub.comparisons, sub.correlation), plan.Output(sub.rows)
	if !columnsRead(conjuncts).Intersects(inner) ||
		!c.Guard("one_mark_per_row", picksOneGroup(conjuncts, inner)) ||
		!c.Guard("two_valued_mark", plan.And(sub.comparisons...).NotNull(sub.notNull(input))) {
		return nil, nil
	}
	keys, on := keysFor(c, sub.rows, conjuncts)
	join := &plan.Join{Kind: plan.LeftJoin, Left: input, Right: &plan.Aggregate{Input: sub.rows, Keys: keys}, On: plan.And(on...)}
	return join, plan.Call(plan.OpIsNotNull, plan.Ref(keys[0].Col))
}

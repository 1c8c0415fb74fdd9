package gen

import (
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// outerScope picks an enclosing query whose columns may be read.
func (b *builder) outerScope() (scope, bool) {
	n := len(b.outer)
	if n > 1 && len(b.outer[n-2].cols) > 0 && b.may(deepColumn) {
		n--
	}
	if n == 0 || b.inStep {
		return scope{}, false
	}
	return b.outer[n-1], len(b.outer[n-1].cols) > 0
}

// correlated filters a relation by an enclosing query's row.
func (b *builder) correlated(in rel) rel { return b.correlatedBy(in, 15) }

// correlatedBy turns so many equalities in a hundred into other comparisons.
func (b *builder) correlatedBy(in rel, unequal int) rel {
	b.correlate = b.chance(15)
	outer, ok := b.outerScope()
	if !ok {
		return in
	}
	if b.aim.closeUp && b.may(keyedCorrelation) {
		return b.where(in, b.keyAndResidual(in.scope, outer))
	}
	cond := b.link(in.scope, outer)
	if cond.Op() == plan.OpEq && b.chance(unequal) {
		cond = plan.Call(pick(b.choices, comparisons[1:]), cond.Args()...)
	}
	switch n := b.below(100); {
	case n < 48:
	case n < 58:
		cond = plan.And(cond, b.link(in.scope, outer))
	case n < 71:
		cond = b.keyAndResidual(in.scope, outer)
	case n < 82:
		cond = plan.And(cond, b.predicate(in.scope, 1))
	case n < 86:
		cond = plan.Or(cond, b.predicate(in.scope, 1))
	case n < 96:
		cond = b.predicate(outer.own(), 1)
	default:
		return b.withOuterValue(in)
	}
	return b.where(in, cond)
}

// keyAndResidual matches a key, and makes a comparison that a join must test on each match.
// The key mostly lies in other outer columns, or it would settle that comparison.
func (b *builder) keyAndResidual(in, outer scope) *plan.Expr {
	x, y := b.across(in, outer)
	residual := plan.Call(oneOf(b.choices, plan.OpNe, pick(b.choices, inequalities)), x, y)
	used := func(c plan.Column) bool { return y.Free().Has(c.ID) || slices.Contains(outer.hot, c) }
	if others := slices.DeleteFunc(slices.Clone(outer.cols), used); len(others) > 0 && b.chance(75) {
		outer = scope{cols: others}
	}
	x, y = b.across(in, outer)
	return plan.And(plan.Call(oneOf(b.choices, plan.OpEq, plan.OpEq, plan.OpEq, plan.OpIsNotDistinct), x, y), residual)
}

// withOuterValue adds a column that comes from an enclosing query's row.
func (b *builder) withOuterValue(in rel) rel {
	outer, ok := b.outerScope()
	if !ok {
		return in
	}
	return projected(in, append(plan.Pass(in.cols...), b.item(b.term(outer.own(), 1))))
}

// layered reads outer columns below an operator, and mostly above it too:
// decorrelation has to lift the first use through that operator.
func (b *builder) layered() rel {
	b.correlate = false
	unequal := oneOf(b.choices, 15, 70)
	r := b.correlatedBy(b.relation(0), unequal)
	b.correlate = false
	switch {
	case b.may(limitAboveCorrelation):
		r = b.limit(r)
	case b.may(distinctAboveCorrelation):
		r = b.distinct(r)
	case b.may(windowAboveCorrelation):
		r = b.window(r)
	case b.may(groupAboveCorrelation):
		r = b.aggregate(r)
	default:
		r = b.withOuterValue(r)
		r.hot = nil
	}
	if b.chance(70) {
		r = b.correlatedBy(r, unequal)
	}
	return r
}

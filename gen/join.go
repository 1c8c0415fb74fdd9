package gen

import (
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

func joinOf(kinds ...plan.JoinKind) operator {
	return func(b *builder, size int) rel {
		left, right := b.pair(size, 15)
		return b.join(pick(b.choices, kinds), left, right, false)
	}
}

func (b *builder) semiJoin(size int) rel {
	kind := oneOf(b.choices, plan.SemiJoin, plan.AntiJoin)
	right := b.relation(size / 3)
	if b.may(limitedJoinInput) {
		right = b.limit(right)
	}
	return b.join(kind, b.barrier(max(b.below(2), size-size/3)), right, false)
}

// joinChain joins three or four relations, which leaves an order to choose.
func (b *builder) joinChain(size int) rel {
	r := b.relation(size / 2)
	for range oneOf(b.choices, 2, 2, 3) {
		kind := plan.InnerJoin
		if b.may(outerInChain) {
			kind = plan.LeftJoin
		}
		r = b.join(kind, r, b.source(), false)
	}
	return r
}

func (b *builder) join(kind plan.JoinKind, left, right rel, lateral bool) rel {
	rows := left.rows*right.rows + left.rows + right.rows
	if rows > maxRows {
		return left
	}
	both := scope{cols: slices.Concat(left.cols, right.cols), local: kind != plan.InnerJoin}
	both.flat = !b.may(subqueriesInJoin) || lateral
	out := rel{scope: scope{cols: both.cols}, rows: rows}
	switch {
	case kind.LeftOnly():
		out = left
	case kind == plan.LeftJoin:
		out.hot = right.cols
	case kind == plan.RightJoin:
		out.hot = left.cols
	}
	build := func() rel {
		n := &plan.Join{Kind: kind, Left: left.node, Right: right.node, Lateral: lateral}
		switch {
		case kind == plan.CrossJoin:
		case lateral && b.chance(70):
			n.On = plan.BoolLit(true)
		default:
			n.On = b.joinCondition(left.scope, right.scope, both)
			if kind == plan.InnerJoin && n.On.Op() == plan.OpEq {
				out.hot = b.columnsOf(both, n.On)
			}
		}
		return out.under(n)
	}
	if kind.PadsLeft() || kind.PadsRight() || kind == plan.CrossJoin {
		out = build()
	} else {
		out = b.lively(build)
	}
	// With one side unused, a join may be removed or turned into a semi join.
	if !kind.LeftOnly() && b.chance(12) {
		side := oneOf(b.choices, left, left, right)
		out = projected(out, plan.Pass(side.cols...))
		if !b.inStep && allComparable(side.cols) && b.may(distinctJoinSide) {
			return out.under(&plan.Distinct{Input: out.node})
		}
	}
	return out
}

func (b *builder) lateral(size int) rel {
	n := b.between(0, size)
	left := b.relation(size - n)
	if !b.mayNest() || b.readLarge {
		return left
	}
	kind := plan.CrossJoin
	switch {
	case b.may(outerLateral):
		kind = plan.LeftJoin
	case b.may(innerLateral) || !b.on("cross_join"):
		kind = plan.InnerJoin
	}
	right := b.nested(left.scope, correlatedLateral, func() rel {
		if b.correlate && b.may(lateralUnnest) {
			b.correlate = false
			return b.elements(left.scope)
		}
		return b.relation(min(2, n+b.below(2)))
	})
	return b.join(kind, left, right, true)
}

// elements is the rows of one list, with no table under them.
func (b *builder) elements(s scope) rel {
	return b.unnestOf(newRel(&plan.Values{Rows: [][]*plan.Expr{{}}}, 1), s)
}

func (b *builder) asOf(size int) rel {
	left, right := b.pair(size, 15)
	if !b.mayOpen(100) {
		return left
	}
	sides := func() (x, y *plan.Expr, ok bool) {
		x, y = b.across(left.scope, right.scope)
		reads := func(e *plan.Expr) bool { return !e.Free().Empty() }
		return x, y, reads(x) && reads(y)
	}
	x, y, ok := sides()
	if !ok {
		return left
	}
	n := &plan.AsOfJoin{
		Left: left.node, Right: right.node, On: plan.BoolLit(true), Outer: b.chance(45),
		Nearest: plan.Call(pick(b.choices, inequalities), x, y),
	}
	if x, y, ok := sides(); ok && b.chance(40) {
		n.On = plan.Call(plan.OpEq, x, y)
	}
	return newRel(n, left.rows, right.cols...)
}

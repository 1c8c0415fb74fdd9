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
	if b.chance(50) {
		right := b.barrier(size / 3)
		return b.join(kind, b.barrier(size-size/3), right, false)
	}
	left := b.barrier(size - size/3)
	return b.join(kind, left, b.barrier(size/3), false)
}

func (b *builder) join(kind plan.JoinKind, left, right rel, lateral bool) rel {
	rows := left.rows*right.rows + left.rows + right.rows
	if rows > maxRows {
		return left
	}
	both := scope{cols: slices.Concat(left.cols, right.cols), local: kind != plan.InnerJoin}
	both.flat = !b.may("subquery_in_join", 25) || lateral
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
		return projected(out, plan.Pass(side.cols...))
	}
	return out
}

// columnsOf returns the columns of s that e reads.
func (b *builder) columnsOf(s scope, e *plan.Expr) (cols []plan.Column) {
	for _, c := range s.cols {
		if e.Free().Has(c.ID) {
			cols = append(cols, c)
		}
	}
	return cols
}

func (b *builder) joinCondition(left, right, both scope) *plan.Expr {
	switch n := b.below(100); {
	case n < 50:
		return b.link(left, right)
	case n < 54: // about one side only
		side := oneOf(b.choices, left, right, right)
		return b.predicate(side.own(), 1)
	case n < 65:
		return plan.And(b.link(left, right), b.link(left, right))
	case n < 82:
		return plan.And(b.link(left, right), b.predicate(both, 1))
	case n < 85:
		return plan.Or(b.link(left, right), b.predicate(both, 1))
	case n < 95:
		x, y := b.across(left, right)
		both.terms = []*plan.Expr{x, y}
		return b.compound(both, 2)
	case !both.flat:
		return b.subqueryPredicate(both, 1)
	}
	return b.predicate(both, 2)
}

// link compares a value of one scope with a value of another.
func (b *builder) link(left, right scope) *plan.Expr {
	x, y := b.across(left, right)
	switch n := b.below(100); {
	case n < 64:
		return plan.Call(plan.OpEq, x, y)
	case n < 72 || n < 85 && b.onKeys:
		return plan.Call(plan.OpIsNotDistinct, x, y)
	case n < 75:
		return plan.Call(plan.OpIsDistinct, x, y)
	case n < 78:
		return b.spelledOut(x, y)
	}
	return plan.Call(pick(b.choices, comparisons[1:]), x, y)
}

// across returns two values of one type, one from each scope if their types allow.
func (b *builder) across(left, right scope) (x, y *plan.Expr) {
	left, right = left.own(), right.own()
	if b.onKeys || b.chance(20) {
		left, right = left.sharp(), right.sharp()
	}
	if b.chance(50) {
		y, x = b.matched(right, left)
		return x, y
	}
	return b.matched(left, right)
}

// matched mostly finds a pair that needs no cast.
func (b *builder) matched(first, second scope) (x, y *plan.Expr) {
	for range 4 {
		x = b.term(first, 1)
		direct := func(c plan.Column) bool { return c.Type == x.Type() || c.Type == plan.Variant }
		if slices.ContainsFunc(second.cols, direct) || b.chance(15) {
			break
		}
	}
	return x, b.value(second, x.Type(), 1)
}

// groupedJoin joins a relation to the groups of another, mostly on their keys.
func (b *builder) groupedJoin(size int) rel {
	left, input := b.keyed(size/2), b.relation(size/3)
	if c, ok := pickIf(b.choices, input.cols, func(c plan.Column) bool { return c.Type == left.sharp().cols[0].Type }); ok {
		input.hot = []plan.Column{c}
	}
	right := b.group(input, oneOf(b.choices, 1, 1, 1, 2))
	if b.chance(45) {
		hot := right.hot
		right.hot = right.cols[len(right.cols)-1:]
		right = oneOf(b.choices, (*builder).filter, (*builder).limit)(b, right)
		right.hot = slices.DeleteFunc(slices.Clone(hot), func(c plan.Column) bool { return !slices.Contains(right.cols, c) })
	}
	b.onKeys = b.chance(80)
	defer func() { b.onKeys = false }()
	kind := plan.InnerJoin
	if b.may("outer_join", 15) {
		kind = oneOf(b.choices, plan.LeftJoin, plan.RightJoin)
	} else if !b.on("inner_join") {
		return right
	}
	var out rel
	if b.chance(30) {
		out = b.join(kind, right, left, false)
	} else {
		out = b.join(kind, left, right, false)
	}
	if len(out.cols) == len(left.cols)+len(right.cols) && b.chance(50) && plan.SetOf(right.cols...).SubsetOf(plan.SetOf(out.cols...)) {
		return projected(out, plan.Pass(right.cols...))
	}
	return out
}

// keyed returns a relation that is mostly a table with a key, which a join may have spoilt.
func (b *builder) keyed(size int) rel {
	t, ok := pickIf(b.choices, b.db.tables, func(t *plan.Table) bool { return len(t.Keys) > 0 })
	if !ok || b.chance(20) {
		return b.relation(size)
	}
	r := b.scanOf(t)
	if b.may("inner_join", 15) {
		joined := b.join(plan.InnerJoin, r, b.source(), false)
		if slices.Contains(joined.cols, r.cols[0]) {
			joined.hot = r.hot
			return joined
		}
	}
	return r
}

func (b *builder) lateral(size int) rel {
	n := b.between(0, size)
	left := b.relation(size - n)
	if !b.mayNest() || b.readLarge {
		return left
	}
	kind := plan.CrossJoin
	switch {
	case b.may("outer_join", 40):
		kind = plan.LeftJoin
	case b.may("inner_join", 40) || !b.on("cross_join"):
		kind = plan.InnerJoin
	}
	right := b.nested(left.scope, 95, func() rel { return b.relation(min(2, n+b.below(2))) })
	return b.join(kind, left, right, true)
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

package gen

import (
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// A rewrite mostly matches one call or operator directly under another. The grammar's
// weights would leave most such pairs rare, so a tower gives each kind the same chance.

// tower stacks a few calls on a leaf. It draws a call again, a few times at most, while that is idle.
func (b *builder) tower(s scope, idle func(*plan.Expr) bool) *plan.Expr {
	s = s.own()
	e := b.leaf(s)
	for range oneOf(b.choices, 2, 2, 3, 3, 4) {
		s.literals = b.chance(65) // most rewrites need constants
		call := b.anyCall(s, e)
		for try := 0; try < 3 && idle != nil && idle(call); try++ {
			call = b.anyCall(s, e)
		}
		e = call
	}
	return e
}

// anyCall draws several calls around e, and picks evenly among their functions. It leans
// to e's own function, since two calls of one may fold into one.
func (b *builder) anyCall(s scope, e *plan.Expr) *plan.Expr {
	const tries = 9
	var calls []*plan.Expr
	for range tries {
		out := pick(b.choices, storeys())(b, s, e, 0)
		if !b.usable(out) || !slices.Contains(out.Args(), e) {
			continue
		}
		if out.Op() == e.Op() && b.chance(50) {
			return out
		}
		if !slices.ContainsFunc(calls, func(call *plan.Expr) bool { return call.Op() == out.Op() }) {
			calls = append(calls, out)
		}
	}
	if len(calls) == 0 {
		return e
	}
	return pick(b.choices, calls)
}

// storeys lists the wrappers, each about as often as it has functions.
func storeys() []wrapper {
	function, arithmetic, anyTest := (*builder).function, featured("arithmetic", (*builder).arithmetic), (*builder).anyTest
	return []wrapper{
		function, function, function, arithmetic, arithmetic, arithmetic, arithmetic, anyTest, anyTest, anyTest,
		featured("cast", (*builder).cast), featured("cast", (*builder).cast), featured("case", (*builder).coalesce),
		featured("case", (*builder).searchedCase), featured("case", (*builder).simpleCase), featured("case", (*builder).nullIf),
	}
}

// featured returns a wrapper that builds nothing while the feature is off.
func featured(f plan.Feature, around wrapper) wrapper {
	return func(b *builder, s scope, e *plan.Expr, depth int) *plan.Expr {
		if !b.on(f) {
			return nil
		}
		return around(b, s, e, depth)
	}
}

// anyTest makes any kind of predicate of e.
func (b *builder) anyTest(s scope, e *plan.Expr, _ int) *plan.Expr {
	if e.Type() == plan.Boolean && b.chance(60) {
		if b.chance(30) {
			return oneOf(b.choices, plan.And, plan.Or)(e, b.comparison(s, 0))
		}
		return plan.Call(pick(b.choices, truthTests), e)
	}
	s.terms, s.literals = []*plan.Expr{e}, true
	return b.predicates.pick(b.choices)(b, s, 0)
}

// logicTower stacks calls that take and give truth values on a comparison. Each treats NULL in its
// own way, and a rule that asks whether a condition rejects NULL must know them all.
func (b *builder) logicTower(s scope, depth int) *plan.Expr {
	if depth <= 0 {
		return b.comparison(s, 0)
	}
	s = s.own()
	e := b.comparison(s, 0)
	for range oneOf(b.choices, 2, 1, 2, 3) {
		switch n := b.below(100); {
		case n < 35:
			e = plan.Call(plan.OpNot, e)
		case n < 75:
			e = plan.Call(pick(b.choices, truthTests), e)
		default:
			if call := b.anyCall(s, e); call.Type() == plan.Boolean {
				e = call
			}
		}
	}
	return e
}

// towers computes several, since a select list shows each one's value on every row.
func (b *builder) towers(in rel) rel {
	items, idle := b.passSome(in.scope, b.below(3), anyColumn), b.constantOn(in)
	for range b.between(3, 5) {
		items = append(items, b.item(b.mayPack(in.own(), b.tower(in.scope, idle))))
	}
	return projected(in, items)
}

// mayPack now and then puts e in a struct or a list, on which no other call can stand.
func (b *builder) mayPack(s scope, e *plan.Expr) *plan.Expr {
	switch {
	case !packable(e.Type()) || !b.chance(20):
		return e
	case b.on("list") && b.chance(50):
		return plan.Call(plan.OpList, e, b.operand(s, e.Type()))
	case b.on("struct"):
		return pairOf(e, b.plainLeaf(s))
	}
	return e
}

// constantOn returns a test for an expression that fails on the relation's rows, or has at most one
// value there. It returns nil if the evaluator cannot tell.
func (b *builder) constantOn(in rel) func(*plan.Expr) bool {
	if !b.mayRun(in) {
		return nil
	}
	sample := &plan.Values{Cols: in.cols}
	for _, row := range b.run(in).Rows {
		literals := make([]*plan.Expr, len(row))
		for i, v := range row {
			literals[i] = plan.Lit(v, in.cols[i].Type)
		}
		sample.Rows = append(sample.Rows, literals)
	}
	return func(e *plan.Expr) bool {
		values := slices.DeleteFunc(valuesOf(e, sample), plan.Value.IsNull)
		return len(slices.CompactFunc(values, plan.Value.Identical)) < 2
	}
}

// mayRun reports whether a relation's rows are cheap to compute, and the same each time.
func (b *builder) mayRun(r rel) bool {
	return b.repeatable() && len(b.outer) == 0 && !b.inStep && r.rows <= checkedRows
}

// unaryOperator builds an operator on a given input.
type unaryOperator func(b *builder, in rel) rel

func unaries() []production[unaryOperator] {
	return []production[unaryOperator]{
		{1, "", (*builder).project},
		{3, "filter", (*builder).filter},
		{2, "aggregate", (*builder).aggregate},
		{2, "limit", (*builder).limit},
		{2, "window", (*builder).window},
		{1, "qualify", (*builder).qualify},
		{1, "distinct", (*builder).distinct},
		{1, "distinct_on", (*builder).distinctOn},
		{1, "unnest", (*builder).unnest},
		{1, "sort", (*builder).sort},
		{1, "inner_join", joinedBy(plan.InnerJoin)},
		{2, "outer_join", joinedBy(plan.LeftJoin, plan.LeftJoin, plan.RightJoin)},
		{1, "semi_join", joinedBy(plan.SemiJoin, plan.AntiJoin)},
		{1, "union", combinedBy(plan.Union)},
		{1, "intersect", combinedBy(plan.Intersect)},
		{2, "except", combinedBy(plan.Except)},
	}
}

// joinedBy and combinedBy make an operator with two inputs into one that can be stacked.
func joinedBy(kinds ...plan.JoinKind) unaryOperator {
	return func(b *builder, in rel) rel { return b.join(pick(b.choices, kinds), in, b.source(), false) }
}

func combinedBy(kind plan.SetKind) unaryOperator {
	return func(b *builder, in rel) rel { return b.setOp(kind, in, b.source()) }
}

// stack puts two or three operators directly on one another, often one kind twice. Each should change the rows.
func (b *builder) stack(size int) rel {
	r := b.source()
	if size > 0 && b.chance(60) {
		r = b.build(b.combiners, 1)
	}
	kind := b.unaries.pick(b.choices)
	for range oneOf(b.choices, 2, 2, 3) {
		r = b.changing(r, kind)
		if !b.chance(30) {
			kind = b.unaries.pick(b.choices)
		}
	}
	return r
}

// changing builds an operator on r up to three times, until it changes the rows and leaves several.
func (b *builder) changing(r rel, kind unaryOperator) rel {
	sites, sources := b.openSites, b.sources
	top := kind(b, r)
	for try := 0; try < 2 && b.mayRun(top); try++ {
		if o := b.run(top); len(o.Rows) > 1 && !o.Matches(b.run(r).Rows) {
			break
		}
		b.openSites, b.sources = sites, sources
		top = kind(b, r)
	}
	return top
}

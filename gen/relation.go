package gen

import "github.com/planfuzz/planfuzz/plan"

// operator builds a relation with about size more operators below its top.
type operator func(b *builder, size int) rel

func operators() []production[operator] {
	return append([]production[operator]{
		{7, "", unary((*builder).project)},
		{22, "filter", sinking((*builder).filter)},
		{8, "aggregate", unary((*builder).aggregate)},
		{14, "limit", sinking((*builder).limit)},
		{8, "window", unary((*builder).window)},
		{4, "qualify", unary((*builder).qualify)},
		{4, "distinct", unary((*builder).distinct)},
		{2, "distinct_on", unary((*builder).distinctOn)},
		{2, "unnest", unary((*builder).unnest)},
		{1, "sort", unary((*builder).sort)},
		{13, "cte", (*builder).with},
		{15, "aggregate", (*builder).groupedJoin},
		{4, "inner_join", (*builder).joinChain},
		{3, "lateral", (*builder).lateral},
		{3, "asof_join", (*builder).asOf},
	}, combiners()[1:]...)
}

// combiners are the operators that read two relations.
func combiners() []production[operator] {
	return []production[operator]{
		{1, "", unary((*builder).project)},
		{9, "inner_join", joinOf(plan.InnerJoin)},
		{8, "outer_join", joinOf(plan.LeftJoin, plan.LeftJoin, plan.RightJoin)},
		{3, "full_join", joinOf(plan.FullJoin)},
		{2, "cross_join", joinOf(plan.CrossJoin)},
		{8, "semi_join", (*builder).semiJoin},
		{6, "union", setOpOf(plan.Union)},
		{2, "intersect", setOpOf(plan.Intersect)},
		{3, "except", setOpOf(plan.Except)},
		{14, "subquery", nesting((*builder).subqueryFilter)},
		{6, "subquery_in_select", nesting((*builder).subqueryItem)},
	}
}

// barriers are the operators that a filter, a limit or a semi join can pass only with care.
func barriers() []production[operator] {
	return []production[operator]{
		{2, "", unary((*builder).project)},
		{5, "aggregate", unary((*builder).aggregate)},
		{3, "window", unary((*builder).window)},
		{1, "distinct", unary((*builder).distinct)},
		{2, "limit", unary((*builder).limit)},
		{4, "union", setOpOf(plan.Union)},
		{2, "intersect", setOpOf(plan.Intersect)},
		{1, "except", setOpOf(plan.Except)},
		{3, "inner_join", joinOf(plan.InnerJoin)},
		{3, "outer_join", joinOf(plan.LeftJoin, plan.RightJoin)},
		{3, "full_join", joinOf(plan.FullJoin)},
	}
}

// barrier builds a relation that mostly has a barrier on top, if its size allows.
func (b *builder) barrier(size int) rel {
	if size > 0 && b.chance(60) || size == 0 && b.chance(15) {
		return b.build(b.barriers, max(1, size))
	}
	return b.relation(size)
}

// sinking is for an operator that optimizers push down.
func sinking(f func(*builder, rel) rel) operator {
	return func(b *builder, size int) rel { return f(b, b.barrier(size)) }
}

func unary(f func(*builder, rel) rel) operator {
	return func(b *builder, size int) rel { return f(b, b.relation(size)) }
}

// nesting is for an operator with a subquery, which takes a share of the size.
func nesting(f func(*builder, rel) rel) operator {
	return func(b *builder, size int) rel { return f(b, b.barrier(size-size/2)) }
}

// relation builds a plan of about size operators, leaves aside.
func (b *builder) relation(size int) rel { return b.build(b.operators, size) }

func (b *builder) build(top menu[operator], size int) rel {
	var r rel
	if size <= 0 || b.built >= maxBuilt {
		r = b.source()
	} else {
		b.built++
		r = top.pick(b.choices)(b, size-1)
		if keys := b.hazards(r.hot); len(keys) > 0 && !b.db.mayFail() && b.chance(50) {
			r = b.test(r, scope{cols: keys})
		}
	}
	if b.correlate && b.chance(65) {
		r = b.correlated(r)
	}
	if b.mayDraw(r, 40) {
		r = b.draw(r)
	}
	return r
}

func (b *builder) filter(in rel) rel {
	return b.lively(func() rel {
		s := in.scope
		switch n := b.below(100); {
		case n < 30:
			return b.test(in, s.sharp())
		case n < 45:
			s = s.sharp()
		}
		cond := b.predicate(s, 2)
		if b.chance(20) {
			cond = plan.And(cond, b.predicate(in.scope, 1))
		}
		return b.where(in, cond)
	})
}

// test filters by one plain comparison, which nothing else masks.
func (b *builder) test(in rel, s scope) rel {
	x := b.leaf(s.own())
	op := oneOf(b.choices, plan.OpEq, plan.OpNe, pick(b.choices, inequalities), pick(b.choices, inequalities))
	return b.where(in, plan.Call(op, x, b.literalFor(x)))
}

func (b *builder) where(in rel, cond *plan.Expr) rel {
	if !b.on("filter") {
		return in
	}
	return in.under(&plan.Filter{Input: in.node, Cond: cond})
}

// pair builds two inputs. So many times in a hundred, the second repeats the first.
func (b *builder) pair(size, twins int) (left, right rel) {
	if b.chance(twins) && len(b.ctes) == 0 {
		if left = b.relation(max(b.below(2), size-size/2)); !b.mayRepeat() {
			return left, b.relation(0)
		}
		right = b.twin(left)
		if b.chance(30) {
			left, right = b.filter(left), b.filter(right)
		}
		return left, right
	}
	n := b.between(0, size)
	left, right = b.relation(size-n), b.relation(n)
	if b.chance(50) { // the first to be built is likelier to draw or recurse
		return right, left
	}
	return left, right
}

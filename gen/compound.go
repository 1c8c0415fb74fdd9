package gen

import "github.com/planfuzz/planfuzz/plan"

func (b *builder) negation(s scope, depth int) *plan.Expr {
	if depth <= 0 {
		return plan.Call(plan.OpNot, b.comparison(s, 0))
	}
	if b.chance(50) {
		return plan.Call(plan.OpNot, b.compound(s, depth))
	}
	return plan.Call(plan.OpNot, b.predicate(s, depth-1))
}

// compound connects predicates. They mostly share operands or whole terms,
// since that is what simplifiers look for.
func (b *builder) compound(s scope, depth int) *plan.Expr {
	if depth <= 0 {
		return b.comparison(s, 0)
	}
	if s.terms == nil && b.chance(70) {
		s = b.overlap(s)
	}
	outer, inner := plan.And, plan.Or
	if b.chance(50) {
		outer, inner = inner, outer
	}
	next := func() *plan.Expr { return b.predicate(s, depth-1) }
	switch n := b.below(100); {
	case n < 35:
		return outer(next(), next())
	case n < 45:
		return outer(b.negated(next(), 60), b.negated(next(), 60))
	case n < 57:
		return b.chain(s, depth)
	case n < 72: // two of a kind
		kind := b.predicates.pick(b.choices)
		return outer(kind(b, s, depth-1), kind(b, s, depth-1))
	case n < 80:
		x := b.leaf(s)
		return b.spelledOut(x, b.value(s, x.Type(), 0))
	}
	p := next()
	again := b.ids.CopyExpr(p)
	if b.chance(30) {
		again = b.vary(again, s.cols)
	}
	switch again = b.negated(again, 35); b.below(3) {
	case 0:
		return outer(p, again)
	case 1:
		return outer(p, inner(again, next()))
	}
	return outer(inner(p, next()), inner(again, next()))
}

// chain connects comparisons of a few operands, from which more comparisons follow.
func (b *builder) chain(s scope, _ int) *plan.Expr {
	if s.terms == nil {
		s = b.overlap(s)
	}
	terms := make([]*plan.Expr, b.between(3, 4))
	for i := range terms {
		terms[i] = b.comparison(s, 0)
	}
	return oneOf(b.choices, plan.And, plan.And, plan.And, plan.Or)(terms...)
}

// valueTests connects tests of one value against constants. Optimizers merge
// those into ranges, sets and filters of a scan, where NULL is easy to lose.
func (b *builder) valueTests(s scope, _ int) *plan.Expr {
	x := b.leaf(s)
	s.terms, s.literals = []*plan.Expr{x}, true
	kinds := []predicate{
		(*builder).comparison, (*builder).comparison, (*builder).distinctness,
		(*builder).inList, (*builder).nullTest, (*builder).inRange,
	}
	switch {
	case x.Type() == plan.Boolean:
		kinds = append(kinds[:3], (*builder).truthValue, (*builder).truthValue, (*builder).truthValue)
	case x.Type() == plan.Varchar && b.on("like"):
		kinds = append(kinds, (*builder).like, (*builder).like)
	}
	if b.chance(25) {
		kinds = []predicate{pick(b.choices, kinds)}
	}
	negations := oneOf(b.choices, 0, 30, 85)
	terms := make([]*plan.Expr, oneOf(b.choices, 2, 2, 2, 3))
	for i := range terms {
		terms[i] = b.negated(pick(b.choices, kinds)(b, s, 0), negations)
	}
	return b.negated(oneOf(b.choices, plan.Or, plan.Or, plan.And)(terms...), 20)
}

// aspects tests a column, and a call of it. What one test says of the column may be carried into the other.
func (b *builder) aspects(s scope, _ int) *plan.Expr {
	c, ok := b.column(s, isScalar)
	if !ok || s.terms != nil {
		return b.comparison(s, 0)
	}
	x := plan.Ref(c)
	plain := plan.Call(oneOf(b.choices, plan.OpEq, pick(b.choices, comparisons)), x, b.literalFor(x))
	return oneOf(b.choices, plan.And, plan.And, plan.Or)(plain, b.callTest(scope{cols: []plan.Column{c}}))
}

// overlap narrows a scope to from one to three operands of one type.
func (b *builder) overlap(s scope) scope {
	flat := s
	flat.flat = true
	terms := []*plan.Expr{b.term(flat, 1)}
	for range oneOf(b.choices, 0, 0, 1, 1, 2) {
		if e := b.typed(s, terms[0].Type()); !e.Free().Empty() {
			terms = append(terms, e)
		}
	}
	s.terms = terms
	return s
}

// spelledOut writes a comparison the long way, as people and tools do. The
// long form often differs from the short one on NULL alone.
func (b *builder) spelledOut(x, y *plan.Expr) *plan.Expr {
	cmp := func(op plan.Op) *plan.Expr { return plan.Call(op, x, y) }
	isNull := func(e *plan.Expr) *plan.Expr { return plan.Call(plan.OpIsNull, e) }
	var e *plan.Expr
	switch b.below(7) {
	case 0, 1:
		e = plan.Or(cmp(plan.OpEq), plan.And(isNull(x), isNull(y)))
	case 2:
		e = plan.Or(cmp(pick(b.choices, comparisons)), isNull(oneOf(b.choices, x, y)))
	case 3:
		e = plan.Or(cmp(plan.OpEq), isNull(cmp(plan.OpEq)))
	case 4:
		e = plan.Or(cmp(plan.OpLt), cmp(oneOf(b.choices, plan.OpEq, plan.OpGt, plan.OpGe)))
	case 5:
		e = plan.And(cmp(plan.OpLe), cmp(oneOf(b.choices, plan.OpGe, plan.OpNe)))
	default:
		e = plan.And(plan.Call(plan.OpIsNotNull, x), cmp(pick(b.choices, comparisons)))
	}
	return b.negated(e, 40)
}

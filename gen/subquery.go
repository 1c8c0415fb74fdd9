package gen

import "github.com/planfuzz/planfuzz/plan"

func subqueryPredicates() []production[predicate] {
	return []production[predicate]{
		{1, "", (*builder).comparison},
		{30, "exists", (*builder).exists},
		{30, "in_subquery", (*builder).in},
		{4, "row_in", (*builder).rowIn},
		{10, "quantified", (*builder).quantified},
		{16, "scalar_subquery", (*builder).compareToScalar},
	}
}

// mayNest keeps subqueries to three a query, two levels deep.
func (b *builder) mayNest() bool { return b.subqueryCount < 3 && len(b.outer) < 2 }

func (b *builder) maySubquery(s scope) bool { return !s.flat && b.on("subquery") && b.mayNest() }

// nested builds a subquery that can read s, and does so as often as the weight says.
func (b *builder) nested(s scope, correlated weight, build func() rel) rel {
	outer, correlate := b.outer, b.correlate
	b.subqueryCount++
	b.fenced++
	s.terms = nil
	b.correlate = b.may(correlated)
	if b.correlate {
		b.outer = append(outer[:len(outer):len(outer)], s)
	} else {
		b.outer = append(make([]scope, len(outer), len(outer)+1), scope{})
	}
	r := build()
	if b.correlate {
		r = b.correlated(r)
	}
	b.outer, b.correlate = outer, correlate
	b.fenced--
	return r
}

func (b *builder) body() rel {
	if b.levels["deep_correlation"] == favoured && len(b.outer) == 1 {
		return b.subqueryFilter(b.relation(0))
	}
	if b.levels["nested_cte"] == favoured && b.chance(80) {
		return b.with(0)
	}
	if b.aim.closeUp && b.chance(75) {
		return b.filled()
	}
	if b.correlate && b.may(layeredSubquery) {
		return b.layered()
	}
	if b.correlate && b.may(groupedSubquery) { // EXISTS or IN over groups, with HAVING
		b.correlate = false
		r := b.aggregate(b.correlatedBy(b.relation(0), 45))
		if r.hot = r.cols[len(r.cols)-1:]; b.chance(65) {
			r = b.test(r, r.sharp())
		}
		return r
	}
	return b.barrier(oneOf(b.choices, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2))
}

// innerBody is a body that has its correlation already, so that more can go above it.
func (b *builder) innerBody() rel {
	r := b.body()
	if b.correlate {
		r, b.correlate = b.correlated(r), false
	}
	return r
}

func (b *builder) subqueryPredicate(s scope, depth int) *plan.Expr {
	if !b.maySubquery(s) {
		return b.comparison(s, depth)
	}
	return b.subqueries.pick(b.choices)(b, s, depth)
}

// subqueryFilter puts a subquery where it can become a semi or anti join.
func (b *builder) subqueryFilter(in rel) rel {
	return b.lively(func() rel {
		cond := b.subqueryPredicate(in.scope, 1)
		switch n := b.below(100); {
		case n < 72:
		case n < 86:
			cond = plan.And(cond, b.predicate(in.scope, 1))
		case n < 94:
			cond = plan.Or(b.predicate(in.scope, 1), cond)
		default:
			cond = plan.Call(pick(b.choices, truthTests), cond)
		}
		return b.where(in, cond)
	})
}

// subqueryItem puts a subquery in the select list, where NULL and FALSE differ.
func (b *builder) subqueryItem(in rel) rel {
	if !b.maySubquery(in.scope) {
		return in
	}
	e := b.subqueryValue(in.scope)
	return projected(in, append(b.passSome(in.scope, 2, anyColumn), b.item(e)))
}

func (b *builder) subqueryValue(s scope) *plan.Expr {
	if b.may(scalarItem) && (!b.aim.closeUp || b.chance(40)) {
		return b.scalarSubquery(s)
	}
	return b.subqueryPredicate(s, 1)
}

func (b *builder) negated(e *plan.Expr, percent int) *plan.Expr {
	if b.chance(percent) {
		return plan.Call(plan.OpNot, e)
	}
	return e
}

func (b *builder) exists(s scope, _ int) *plan.Expr {
	body := b.body
	if b.may(limitedExists) {
		body = b.counted
	}
	return b.negated(plan.Exists(b.nested(s, correlatedExists, body).node), 45)
}

// counted ends a subquery in a limit without an order. Under EXISTS, only the
// number of rows that it leaves can matter.
func (b *builder) counted() rel {
	r := b.innerBody()
	count, offset := b.bounds(r)
	return r.under(&plan.Limit{Input: r.node, Count: count, Offset: offset})
}

// matching returns values of s, and a subquery with a column for each.
func (b *builder) matching(s scope, width int) (plan.Node, []*plan.Expr) {
	var args []*plan.Expr
	r := b.nested(s, correlatedIn, func() rel {
		in := b.innerBody()
		items := make([]plan.Item, width)
		for i := range items {
			x, y := b.across(s, oneOf(b.choices, in.scope, in.sharp()))
			if b.chance(10) {
				x = b.literal(x.Type())
			}
			args, items[i] = append(args, x), b.item(y)
		}
		return projected(in, items)
	})
	return r.node, args
}

func (b *builder) in(s scope, _ int) *plan.Expr {
	query, args := b.matching(s, 1)
	return b.negated(plan.Any(plan.OpEq, query, args...), 45)
}

func (b *builder) rowIn(s scope, _ int) *plan.Expr {
	query, args := b.matching(s, 2)
	return b.negated(plan.Any(plan.OpEq, query, args...), 45)
}

func (b *builder) quantified(s scope, _ int) *plan.Expr {
	query, args := b.matching(s, 1)
	if b.chance(50) {
		return b.negated(plan.All(pick(b.choices, comparisons), query, args[0]), 15)
	}
	return b.negated(plan.Any(pick(b.choices, comparisons[1:]), query, args...), 15)
}

func (b *builder) compareToScalar(s scope, _ int) *plan.Expr {
	e := b.scalarSubquery(s)
	if b.chance(15) {
		return plan.Call(oneOf(b.choices, plan.OpIsNull, plan.OpIsNotNull), e)
	}
	return plan.Call(pick(b.choices, comparisons), b.operand(s, e.Type()), e)
}

func (b *builder) scalarSubquery(s scope) *plan.Expr {
	return plan.Scalar(b.nested(s, correlatedScalar, func() rel {
		r := b.innerBody()
		switch {
		case b.may(limitedScalar):
			r = b.top(r, 1, int64(b.share("offset", b.below(4)/3)%2))
		case b.on("fallible") && b.chance(8): // a second row is an error
		case b.on("aggregate"):
			keys := 0
			if b.on("fallible") && b.chance(40) {
				keys = 1
				if f, ok := r.node.(*plan.Filter); ok && b.chance(70) { // grouping by what is correlated may leave one row
					r.hot = b.columnsOf(r.scope, f.Cond)
					if len(r.hot) > 0 {
						r.cols = r.hot
					}
				}
			}
			if r = b.group(r, keys); b.chance(12) {
				r = b.filter(r)
			}
			r.hot, r.cols = nil, r.cols[len(r.cols)-1:]
		}
		e := b.term(r.own(), 1)
		if cols := r.node.Columns(); len(cols) == 1 && e.Column().ID == cols[0].ID {
			return r
		}
		return projected(r, []plan.Item{b.item(e)})
	}).node)
}

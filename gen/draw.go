package gen

import "github.com/planfuzz/planfuzz/plan"

// maxDrawRows keeps the legal answers of one call of random() few enough to list.
const maxDrawRows = 5

// mayDraw reports whether to call random() on the rows of r.
func (b *builder) mayDraw(r rel, percent int) bool {
	if !b.aim.volatile || b.drawn > 0 || b.fenced > 0 || !b.chance(percent) {
		return false
	}
	rows := len(b.run(r).Rows)
	return rows > 0 && rows <= maxDrawRows
}

func double(f float64) *plan.Expr { return plan.Lit(plan.Float(f), plan.Double) }

// heads splits the range of a draw in two.
func (b *builder) heads(draw *plan.Expr) *plan.Expr {
	return plan.Call(oneOf(b.choices, plan.OpLt, plan.OpLt, plan.OpGe), draw, double(0.5))
}

// twoValued returns an expression that draws once and has two outcomes.
func (b *builder) twoValued(s scope) *plan.Expr {
	random := plan.Call(plan.OpRandom)
	switch {
	case b.may(drawInCase):
		x := b.leaf(s)
		return plan.Call(plan.OpCase, b.heads(random), x, b.operand(s, x.Type()))
	case b.may(scaledDraw):
		e := plan.Call(plan.OpFloor, plan.Call(plan.OpMul, random, double(2)))
		if b.on("fallible") && b.may(castDraw) {
			return plan.Cast(e, b.db.keyType())
		}
		return e
	}
	return b.heads(random)
}

// draw adds an operator that calls random() once for each row.
func (b *builder) draw(in rel) rel {
	b.drawn++
	s := in.own()
	keep := b.passSome(s, 2, anyColumn)
	switch n := b.below(100); {
	case n < 40 && b.on("filter"):
		cond := b.heads(plan.Call(plan.OpRandom))
		if in.rows <= 3 && b.chance(30) { // calls that are written alike still draw apart
			cond = oneOf(b.choices, plan.Or(cond, plan.Call(plan.OpNot, cond)), plan.Call(plan.OpEq, cond, cond), plan.And(cond, cond))
		} else if b.chance(35) {
			cond = oneOf(b.choices, plan.And, plan.Or)(b.predicate(s, 0), cond)
		}
		return b.where(in, cond)
	case n < 50 && b.on("filter"):
		e := b.twoValued(s)
		return b.where(in, plan.Call(pick(b.choices, comparisons), e, b.operand(s, e.Type())))
	case n < 62: // the draw itself is a column, which is only ever compared
		raw := b.item(plan.Call(plan.OpRandom))
		r := projected(in, append(keep, raw))
		if b.chance(65) {
			r = b.where(r, b.heads(plan.Ref(raw.Col)))
		}
		return projected(r, append(keep[:len(keep):len(keep)], b.item(b.heads(plan.Ref(raw.Col)))))
	case n < 68 && b.on("aggregate"):
		count := b.named(plan.Agg{Func: plan.Count})
		group := &plan.Aggregate{Input: in.node, Keys: []plan.Item{b.item(b.twoValued(s))}, Aggs: []plan.Agg{count}}
		return newRel(group, in.rows, group.Keys[0].Col)
	}
	drawn := b.item(b.twoValued(s))
	r := projected(in, append(keep, drawn))
	r.hot = []plan.Column{drawn.Col}
	if b.chance(30) {
		return b.filter(r)
	}
	return r
}

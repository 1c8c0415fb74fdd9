package gen

import (
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

func (b *builder) project(in rel) rel { return b.selectList(in, anyColumn) }

// selectList passes on some of the columns that pass the test, and computes others.
func (b *builder) selectList(in rel, test func(plan.Column) bool) rel {
	items := b.passSome(in.scope, oneOf(b.choices, 1, 0, 1, 2, 2, 3, 4), test)
	s := in.scope
	s.flat = !b.on("subquery_in_select")
	for n := oneOf(b.choices, 0, 0, 0, 1, 1, 2); n > 0 || len(items) == 0; n-- {
		items = append(items, b.item(b.computed(s)))
	}
	return projected(in, items)
}

func (b *builder) passSome(s scope, n int, test func(plan.Column) bool) []plan.Item {
	items := make([]plan.Item, 0, n+2)
	for range n {
		c, ok := b.column(s, test)
		if ok && !slices.ContainsFunc(items, func(it plan.Item) bool { return it.Col.ID == c.ID }) {
			items = append(items, plan.Item{Col: c, Expr: plan.Ref(c)})
		}
	}
	return items
}

// projected makes the computed columns hot, along with those that were.
func projected(in rel, items []plan.Item) rel {
	r := newRel(&plan.Project{Input: in.node, Items: items}, in.rows)
	for _, it := range items {
		if !it.Passes() || slices.Contains(in.hot, it.Col) {
			r.hot = append(r.hot, it.Col)
		}
	}
	return r
}

// narrow leaves at most width columns, all of which can be compared.
func (b *builder) narrow(in rel, width int) rel {
	if len(in.cols) <= width && allComparable(in.cols) {
		return in
	}
	items := b.passSome(in.scope, width, isComparable)
	if len(items) == 0 {
		items = append(items, b.item(b.leaf(in.own())))
	}
	return projected(in, items)
}

// fit projects a relation to columns of the given types.
func (b *builder) fit(in rel, like []plan.Column) rel {
	if slices.EqualFunc(in.cols, like, func(a, b plan.Column) bool { return a.Type == b.Type }) && !b.chance(25) {
		return in
	}
	items := make([]plan.Item, len(like))
	for i, c := range like {
		items[i] = b.item(b.value(in.own(), c.Type, 1))
	}
	return projected(in, items)
}

func (b *builder) distinct(in rel) rel {
	in = b.narrow(in, b.between(1, 3))
	return in.under(&plan.Distinct{Input: in.node})
}

func (b *builder) unnest(in rel) rel { return b.unnestOf(in, in.scope) }

// unnestOf takes a list from s, or makes one of its values.
func (b *builder) unnestOf(in rel, s scope) rel {
	if in.rows*3 > maxRows || !b.on("unnest") {
		return in
	}
	var list *plan.Expr
	if c, ok := b.column(s, func(c plan.Column) bool { return c.Type.Kind() == plan.KindList }); ok {
		list = plan.Ref(c)
	} else {
		items := []*plan.Expr{b.plainLeaf(s.own())}
		if b.chance(40) {
			items[0] = b.literal(items[0].Type())
		}
		for range b.between(0, 2) {
			items = append(items, b.operand(s.own(), items[0].Type()))
		}
		list = plan.Call(plan.OpList, items...)
	}
	col := b.newColumn(list.Type().Elem())
	return newRel(&plan.Unnest{Input: in.node, List: list, Col: col}, in.rows*3, append(slices.Clip(in.hot), col)...)
}

// packed adds computed columns and subqueries to a query. An engine's cost is
// mostly per query, and a select list shows every value, NULL apart from FALSE.
func (b *builder) packed(in rel, items, subqueries int) rel {
	list := plan.Pass(slices.DeleteFunc(slices.Clone(in.cols), func(c plan.Column) bool { return !isComparable(c) })...)
	for range items {
		if b.chance(45) {
			list = append(list, b.item(b.predicate(in.own(), 2)))
		} else {
			list = append(list, b.item(b.computed(in.own())))
		}
	}
	for ; subqueries > 0 && b.on("subquery_in_select") && b.maySubquery(in.scope); subqueries-- {
		before := b.subqueryCount
		with := append(slices.Clip(list), b.item(b.subqueryValue(in.scope)))
		if b.subqueryCount = before; b.g.allows(b.db.with(projected(in, with).node)) {
			list = with
		}
	}
	return projected(in, list)
}

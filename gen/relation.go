package gen

import (
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// operator builds a relation with about size more operators below its top.
type operator func(b *builder, size int) rel

func operators() []production[operator] {
	return append([]production[operator]{
		{7, "", unary((*builder).project)},
		{22, "filter", sinking((*builder).filter)},
		{11, "aggregate", unary((*builder).aggregate)},
		{12, "limit", sinking((*builder).limit)},
		{6, "window", unary((*builder).window)},
		{3, "qualify", unary((*builder).qualify)},
		{3, "distinct", unary((*builder).distinct)},
		{2, "distinct_on", unary((*builder).distinctOn)},
		{2, "unnest", unary((*builder).unnest)},
		{1, "sort", unary((*builder).sort)},
		{11, "cte", (*builder).with},
		{11, "aggregate", (*builder).groupedJoin},
		{3, "lateral", (*builder).lateral},
		{2, "asof_join", (*builder).asOf},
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
		{7, "semi_join", (*builder).semiJoin},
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
	if size <= 0 {
		r = b.source()
	} else {
		r = top.pick(b.choices)(b, size-1)
	}
	if b.correlate && b.chance(65) {
		r = b.correlated(r)
	}
	if b.mayDraw(r, 40) {
		r = b.draw(r)
	}
	return r
}

func (b *builder) source() rel {
	switch {
	case b.aim.recursive && !b.recursed && (len(b.outer) == 0 || b.may("nested_cte", 30)) && b.chance(75):
		return b.recursive()
	case len(b.ctes) > 0 && b.chance(85):
		if c := pick(b.choices, b.ctes); !c.deep || b.fenced > 0 {
			return b.reference(c)
		}
	case b.may("values", 4):
		return b.values()
	}
	return b.scan()
}

func (b *builder) scan() rel {
	tables := b.db.tables
	if large := b.db.large; large != nil {
		// One read, and no nested loop around it, keeps the work linear in its rows.
		if !b.readLarge && b.fenced+b.openSites == 0 && len(b.ctes) == 0 && !b.aim.volatile && b.may("large", 40) {
			b.readLarge = true
			return newRel(b.ids.Scan(large), maxRows/8)
		}
		tables = tables[:len(tables)-1]
	}
	t := tables[0]
	if b.chance(80) {
		t = pick(b.choices, tables)
	}
	r := b.scanOf(t)
	if len(t.Files) > 0 && b.may("filter", 45) {
		return b.filter(r)
	}
	return r
}

// scanOf makes the columns of the table's keys hot.
func (b *builder) scanOf(t *plan.Table) rel {
	n := b.ids.Scan(t)
	r := newRel(n, len(t.Rows))
	for _, k := range t.Keys {
		for _, name := range k.Columns {
			r.hot = append(r.hot, n.Cols[t.Index(name)])
		}
	}
	return r
}

func (b *builder) values() rel {
	n := &plan.Values{Rows: make([][]*plan.Expr, oneOf(b.choices, 1, 2, 2, 3, 1, 3, 4, 0))}
	like := b.db.tables[0].Columns
	for _, c := range like[:min(len(like), b.between(1, 2))] {
		if c.Type.Kind() >= plan.KindStruct || c.Type == plan.NoCase {
			continue
		}
		n.Cols = append(n.Cols, b.newColumn(c.Type))
		for i := range n.Rows {
			n.Rows[i] = append(n.Rows[i], plan.Lit(b.db.pool.nullable(b.choices, c.Type, 15), c.Type))
		}
	}
	return newRel(n, len(n.Rows))
}

func (b *builder) filter(in rel) rel {
	return b.lively(func() rel {
		s := in.scope
		switch n := b.below(100); {
		case n < 30: // a plain test of a hot column, which nothing else masks
			x := b.leaf(s.sharp().own())
			return b.where(in, plan.Call(pick(b.choices, comparisons), x, b.literalFor(x)))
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

func (b *builder) where(in rel, cond *plan.Expr) rel {
	if !b.on("filter") {
		return in
	}
	return in.under(&plan.Filter{Input: in.node, Cond: cond})
}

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

func (b *builder) unnest(in rel) rel {
	if in.rows*3 > maxRows || !b.on("list") {
		return in
	}
	var list *plan.Expr
	if c, ok := b.column(in.scope, func(c plan.Column) bool { return c.Type.Kind() == plan.KindList }); ok {
		list = plan.Ref(c)
	} else {
		items := []*plan.Expr{b.plainLeaf(in.own())}
		if b.chance(40) {
			items[0] = b.literal(items[0].Type())
		}
		for range b.between(0, 2) {
			items = append(items, b.operand(in.own(), items[0].Type()))
		}
		list = plan.Call(plan.OpList, items...)
	}
	col := b.newColumn(list.Type().Elem())
	return newRel(&plan.Unnest{Input: in.node, List: list, Col: col}, in.rows*3, append(slices.Clip(in.hot), col)...)
}

func setOpOf(kind plan.SetKind) operator {
	return func(b *builder, size int) rel {
		left, right := b.pair(size, 40)
		all := b.chance(60)
		if kind != plan.Union {
			all = b.may(plan.Feature(kind+"_all"), 40)
		}
		left = b.narrow(left, oneOf(b.choices, 1, 1, 2, 3, 4))
		if b.chance(15) { // a constant that tells the branches apart, or a computed column
			left = b.selectList(left, isComparable)
		}
		if left.rows+right.rows > maxRows {
			return left
		}
		build := func() rel {
			n := &plan.SetOp{Kind: kind, All: all, Left: left.node, Right: b.fit(right, left.cols).node, Cols: b.ids.Columns(left.cols)}
			return newRel(n, left.rows+right.rows, b.hazards(n.Cols)...)
		}
		if kind == plan.Union {
			return build()
		}
		return b.lively(build)
	}
}

// pair builds two inputs. So many times in a hundred, the second repeats the first.
func (b *builder) pair(size, twins int) (left, right rel) {
	if b.chance(twins) && len(b.ctes) == 0 {
		if left = b.relation(size - size/2); b.readLarge || b.drawn > 0 {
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

package gen

import (
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// Statistics, indexes, keys and files reach only the operators that stand directly on a scan, and
// any other in between hides them. A close-up is a few such operators that all read one column.

// closeUps returns their operators. A long table is for those that can skip row groups, since the others
// cost too much there. A middling one is for those that build a tree or a hash table of their input.
func closeUps(db *database) (small, large []production[unaryOperator]) {
	for _, row := range []struct {
		small, middling, long int
		feature               plan.Feature
		build                 unaryOperator
	}{
		{3, 1, 1, "", (*builder).extended},
		{4, 1, 2, "filter", (*builder).lookup},
		{3, 1, 2, "filter", (*builder).filter},
		{4, 0, 0, "filter", natively((*builder).callFilter)},
		{4, 0, 0, "", natively((*builder).callTests)},
		{5, 2, 9, "limit", (*builder).limit},
		{2, 3, 1, "aggregate", (*builder).aggregate},
		{1, 1, 3, "distinct", (*builder).distinct},
		{1, 1, 0, "distinct_on", (*builder).distinctOn},
		{5, 1, 0, "qualify", (*builder).qualify},
		{3, 9, 0, "window", natively((*builder).windows)},
		{2, 2, 1, "inner_join", (*builder).probed},
		{1, 1, 0, "subquery", (*builder).subqueryFilter},
		{1, 0, 0, "subquery_in_select", (*builder).subqueryItems},
	} {
		weight := row.middling
		if db.long() {
			weight = row.long
		}
		small = append(small, production[unaryOperator]{row.small, row.feature, row.build})
		if weight > 0 {
			large = append(large, production[unaryOperator]{weight, row.feature, row.build})
		}
	}
	return small, large
}

// natively mostly lets an operator call the engine's own functions, if the query still has one answer.
func natively(build unaryOperator) unaryOperator {
	return func(b *builder, in rel) rel {
		if b.openSites == 0 && !b.db.pool.extreme && b.may(nativeCloseUp) {
			b.aim.native = true
		}
		return build(b, in)
	}
}

// closeUpMix has every feature of the run, since a close-up has few parts to make room for.
func (g *Generator) closeUpMix(c *choices, db *database) *mix {
	m := g.usualMix(c, g.levels)
	m.plain = 95
	small, large := closeUps(db)
	m.onSmall, m.onLarge = newMenu(c, g.levels, small), newMenu(c, g.levels, large)
	return m
}

// closeUpShare is higher the more a database has to look at.
func (db *database) closeUpShare() weight {
	switch {
	case db.large != nil:
		return closeUpOfLarge
	case len(db.landmarks) > 1:
		return closeUpOfLandmark
	}
	return plainCloseUp
}

func (b *builder) closeUp() rel {
	r, users := b.subject()
	kinds, height := b.onSmall, oneOf(b.choices, 1, 1, 1, 2, 2, 3)
	switch {
	case b.readLarge:
		kinds = b.onLarge
		if b.chance(50) { // one column is in a total order by itself
			r = projected(r, plan.Pass(r.hot...))
		}
	case len(users) > 0 && b.may(landmarkUser):
		r, height = b.above(r, pick(b.choices, users)), height-1
	case b.may(paddedCloseUp):
		if r = b.padded(r); b.may(subqueriesOfPadded) {
			return b.subqueryItems(r)
		}
	case b.may(computedCloseUp):
		r = b.extended(r)
	}
	for range height {
		r = b.above(r, kinds.pick(b.choices))
	}
	return r
}

// above builds an operator on r, and mostly keeps the same column hot for the next.
func (b *builder) above(r rel, build unaryOperator) rel {
	top := build(b, r)
	if len(r.hot) > 0 && slices.Contains(top.cols, r.hot[0]) && b.chance(60) {
		top.hot = r.hot[:1:1]
	}
	return top
}

// subject scans a table with one column hot, which is mostly a landmark. It also returns that landmark's users.
func (b *builder) subject() (rel, []unaryOperator) {
	b.sources++
	if len(b.db.landmarks) > 0 && b.chance(85) {
		at := pick(b.choices, b.db.landmarks)
		return b.scanAt(at.tableColumn), at.users
	}
	r := b.scanOf(b.db.tables[0])
	c, _ := b.column(r.scope, anyColumn)
	r.hot = []plan.Column{c}
	return r, nil
}

func (b *builder) scanAt(at tableColumn) rel {
	r := b.scanOf(at.table)
	r.hot = []plan.Column{r.cols[at.column]}
	return r
}

// filled scans a table that has rows, and not too many.
func (b *builder) filled() rel {
	b.sources++
	t, ok := pickIf(b.choices, b.db.tables, func(t *plan.Table) bool { return len(t.Rows) > 1 && t != b.db.large })
	if !ok {
		t = b.db.tables[0]
	}
	return b.scanOf(t)
}

// padded puts r on the padded side of an outer join, where what is known of its columns stops being true.
// It tries for some rows with a partner, and some without.
func (b *builder) padded(r rel) rel {
	other := b.filled()
	if other.rows*r.rows+other.rows+r.rows > maxRows {
		return r
	}
	n := &plan.Join{Kind: plan.LeftJoin, Left: other.node, Right: r.node}
	out := newRel(n, other.rows*r.rows+other.rows, r.cols...)
	for range 4 {
		if n.On = b.link(other.scope, r.scope); !b.mayRun(out) {
			break
		}
		rows := b.run(out).Rows
		alone := func(row plan.Row) bool {
			return !slices.ContainsFunc(row[len(other.cols):], func(v plan.Value) bool { return !v.IsNull() })
		}
		if kept := len(slices.DeleteFunc(slices.Clone(rows), alone)); 0 < kept && kept < len(rows) {
			out.rows = len(rows)
			break
		}
	}
	return out
}

// lookup is the filter that an index or a zone map can answer.
func (b *builder) lookup(in rel) rel {
	x := b.leaf(in.sharp().own())
	if b.chance(60) {
		return b.where(in, plan.Call(plan.OpEq, x, b.literalFor(x)))
	}
	return b.test(in, in.sharp())
}

// lookups unites several on the landmarks of a scan's table, since each tries only one entry of an index or one bound.
func (b *builder) lookups(in rel) rel {
	scan := in.node.(*plan.Scan)
	if !b.on("union") {
		return b.lookup(in)
	}
	found := func(r rel) rel { return projected(b.lookup(r), plan.Pass(r.cols[0])) }
	all := found(in)
	for range b.between(2, 4) {
		at, _ := pickIf(b.choices, b.db.landmarks, func(l landmark) bool { return l.table == scan.Table })
		next := found(b.scanAt(at.tableColumn))
		all = newRel(&plan.SetOp{Kind: plan.Union, All: true, Left: all.node, Right: next.node, Cols: b.ids.Columns(all.cols)}, all.rows+next.rows)
	}
	return all
}

// extended keeps every column and computes more.
func (b *builder) extended(in rel) rel {
	items := plan.Pass(in.cols...)
	for range b.between(1, 2) {
		s := scope{cols: in.cols, literals: true}.own()
		x := b.leaf(s)
		e := b.wrap(s, x, 1)
		for try := 0; try < 2 && e.Type() != x.Type(); try++ { // only a call of its argument's type can be mistaken for it
			e = b.wrap(s, x, 1)
		}
		items = append(items, b.item(e))
	}
	out := projected(in, items)
	out.hot = in.hot
	return out
}

// callOn applies one or two functions of any kind to a column, with constants for their other arguments.
func (b *builder) callOn(s scope) *plan.Expr {
	s = s.own()
	s.literals = true
	e := b.leaf(s)
	if b.aim.native && b.chance(80) {
		if call := b.native(s, e); call != nil {
			return call
		}
	}
	for range oneOf(b.choices, 1, 1, 2) {
		e = b.anyCall(s, e)
	}
	return e
}

// callTest compares a call with constants: the form that optimizers turn into a range of the column.
func (b *builder) callTest(s scope) *plan.Expr {
	e := b.callOn(s)
	switch {
	case e.Type() == plan.Boolean:
		return e
	case b.chance(25):
		return b.anyTest(s.own(), e, 0)
	}
	return plan.Call(pick(b.choices, comparisons), e, b.literalFor(e))
}

func (b *builder) callFilter(in rel) rel { return b.where(in, b.callTest(in.scope)) }

// callTests shows several such tests on every row, for the price of one query.
func (b *builder) callTests(in rel) rel {
	items := b.passSome(in.scope, 2, anyColumn)
	for range b.between(3, 5) {
		items = append(items, b.item(b.callTest(in.scope)))
	}
	return projected(in, items)
}

// probed joins on the hot column, so that the other side's values can become a filter of the scan.
func (b *builder) probed(in rel) rel {
	return b.join(b.mostlyInner(outerInChain), in, b.filled(), false)
}

// subqueryItems asks several subqueries about each row.
func (b *builder) subqueryItems(in rel) rel { return b.packed(in, 0, 3) }

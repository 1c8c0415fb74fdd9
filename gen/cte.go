package gen

import (
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// cte is a definition that sources may refer to.
type cte struct {
	id   plan.CTEID
	def  rel
	uses int
	// filtered is how many references in a hundred lie under a filter.
	filtered int
	// deep keeps references to subqueries and recursive terms, which run many times.
	deep bool
}

func (b *builder) with(size int) rel {
	if !b.on("cte") || len(b.outer) > 0 && !b.on("nested_cte") || b.inStep {
		return b.relation(size)
	}
	inner := b.between(0, min(size, 2))
	c := &cte{def: b.definition(inner), id: b.ids.CTE(), filtered: oneOf(b.choices, 90, 90, 50, 10)}
	b.ctes = append(b.ctes, c)
	var body rel
	switch size -= inner; {
	case len(b.ctes) == 1 && b.chance(15):
		body = b.with(size)
	case b.may("subquery", 25):
		c.deep = b.chance(50)
		body = oneOf(b.choices, (*builder).subqueryFilter, (*builder).subqueryItem)(b, b.relation(size/2))
	case b.may("shared_cte", 80):
		body = b.combiners.pick(b.choices)(b, size)
	default:
		body = b.relation(size)
	}
	b.ctes = b.ctes[:len(b.ctes)-1]
	if c.uses == 0 {
		return body
	}
	n := &plan.With{ID: c.id, Name: "cte", Def: c.def.node, Body: body.node}
	if b.may("materialized_cte", 65) && (b.drawn == 0 || b.chance(60)) {
		n.Mode = plan.Materialized
		if b.drawn == 0 && b.openSites == 0 && b.chance(12) {
			n.Mode = plan.NotMaterialized
		}
	}
	return body.under(n)
}

// definition builds a CTE's body, which mostly reads no outer column.
func (b *builder) definition(size int) rel {
	outer, correlate, a, large := b.outer, b.correlate, b.aim, b.readLarge
	if !b.chance(15) {
		b.outer, b.correlate = nil, false
	}
	b.aim.volatile = a.volatile && b.on("volatile_cte")
	b.readLarge = b.db.large != nil // references would multiply a large table's rows
	// Where an engine computes the CTE once for each reference, it may choose anew each time.
	open := b.openSites
	if b.g.opt.Dialect != nil {
		b.openSites = 2
	}
	def := b.relation(size)
	if b.mayDraw(def, 70) {
		def = b.draw(def)
	}
	if b.g.opt.Dialect != nil {
		b.openSites = open
	}
	b.outer, b.correlate, b.aim, b.readLarge = outer, correlate, a, large
	return def
}

func (b *builder) reference(c *cte) rel {
	if c.uses > 0 && !b.on("shared_cte") {
		return b.scan()
	}
	c.uses++
	cols := b.ids.Columns(c.def.cols)
	if b.chance(25) { // a reference may rename columns, even to each other's names
		for i := range cols {
			cols[i].Name = c.def.cols[(i+1)%len(cols)].Name
		}
	}
	r := newRel(&plan.CTERef{ID: c.id, Cols: cols}, c.def.rows)
	if b.chance(22) {
		r = oneOf(b.choices, (*builder).limit, (*builder).limit, (*builder).project, (*builder).filter, (*builder).filter)(b, r)
	}
	if b.mayDraw(r, 40) {
		return b.draw(r)
	}
	if b.may("filter", c.filtered) {
		return b.filter(r)
	}
	return r
}

// recursive builds a recursive CTE that ends for one of two reasons: a counter
// reaches its bound, or UNION meets no new row because the step computes no new value.
func (b *builder) recursive() rel {
	b.recursed = true
	b.fenced++
	correlate, inStep := b.correlate, b.inStep
	b.correlate = false
	defer func() { b.fenced, b.correlate, b.inStep = b.fenced-1, correlate, inStep }()

	counted := b.on("filter") && b.g.levels.on("arithmetic") && b.on("fallible")
	n := &plan.Recursive{ID: b.ids.CTE(), Name: "rec", All: counted && !b.may("recursive_union", 35)}
	counted = counted && (n.All || b.chance(50))
	anchor := b.narrow(b.relation(oneOf(b.choices, 0, 0, 0, 1)), b.between(1, 2))
	if anchor.rows > 8 {
		anchor = b.narrow(b.scan(), 2)
	}
	start, stride, rounds := b.between(0, 1), oneOf(b.choices, 1, 1, 1, -1, 2), b.between(1, 3)
	if counted {
		anchor = projected(anchor, append([]plan.Item{b.item(integer(start))}, plan.Pass(anchor.cols...)...))
	}
	n.Anchor, n.Cols = anchor.node, b.ids.Columns(anchor.cols)

	b.inStep = true
	previous := newRel(&plan.CTERef{ID: n.ID, Cols: b.ids.Columns(n.Cols)}, max(1, anchor.rows))
	step := b.stepInput(previous)
	fanOut := max(1, step.rows/previous.rows)
	if fanOut > 1 {
		rounds = min(rounds, 2)
	}
	items := b.stepItems(step, previous.cols, counted)
	if counted {
		counter, op := plan.Ref(previous.cols[0]), plan.OpLt
		if stride < 0 {
			op = plan.OpGt
		}
		step = b.where(step, plan.Call(op, counter, integer(start+stride*rounds)))
		items[0] = b.item(plan.Call(plan.OpAdd, counter, integer(stride)))
	}
	n.Step = &plan.Project{Input: step.node, Items: items}
	if b.may("distinct", 5) {
		n.Step = &plan.Distinct{Input: n.Step}
	}
	return newRel(n, min(maxRows, previous.rows*fanOut*(rounds+1)))
}

func integer(n int) *plan.Expr { return plan.Lit(plan.Int(int64(n)), plan.Integer) }

// stepInput may join and filter the previous round's rows. It keeps their columns.
func (b *builder) stepInput(previous rel) rel {
	r := previous
	if b.chance(45) {
		kind := plan.InnerJoin
		switch {
		case b.may("outer_join", 20):
			kind = plan.LeftJoin
		case b.may("semi_join", 15):
			kind = oneOf(b.choices, plan.SemiJoin, plan.AntiJoin)
		}
		other := b.source()
		joined := b.join(kind, r, other, false)
		if slices.Contains(joined.cols, previous.cols[0]) && other.rows <= 8 {
			r = joined
		}
	}
	if b.chance(25) {
		r = b.filter(r)
	}
	return r
}

// stepItems carries each column over, takes it from another or, if mayCompute, computes it.
func (b *builder) stepItems(in rel, previous []plan.Column, mayCompute bool) []plan.Item {
	items := make([]plan.Item, len(previous))
	for i, c := range previous {
		e := plan.Ref(c)
		switch n := b.below(3); {
		case n == 1 || n == 2 && !mayCompute:
			other, _ := pickIf(b.choices, in.cols, func(o plan.Column) bool { return o.Type == c.Type })
			e = plan.Ref(other)
		case n == 2 && isScalar(c):
			if next := b.wrap(in.own(), e, 1); next.Type() == c.Type {
				e = next
			}
		}
		items[i] = b.item(e)
	}
	return items
}

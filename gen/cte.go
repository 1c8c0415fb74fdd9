package gen

import "github.com/planfuzz/planfuzz/plan"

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
	c := &cte{def: b.definition(inner), id: b.ids.CTE(), filtered: oneOf(b.choices, 95, 95, 70, 10)}
	b.ctes = append(b.ctes, c)
	var body rel
	switch size -= inner; {
	case len(b.ctes) == 1 && b.chance(15):
		body = b.with(size)
	case b.may(referenceInSubquery):
		c.deep = b.chance(50)
		body = oneOf(b.choices, (*builder).subqueryFilter, (*builder).subqueryItem)(b, b.relation(size/2))
	case b.may(sharedReference):
		body = b.combiners.pick(b.choices)(b, size)
	default:
		body = b.relation(size)
	}
	b.ctes = b.ctes[:len(b.ctes)-1]
	if c.uses == 0 {
		return body
	}
	n := &plan.With{ID: c.id, Name: "cte", Def: c.def.node, Body: body.node}
	if b.may(statedCTEMode) && (b.drawn == 0 || b.chance(60)) {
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
	if b.chance(b.share("filter", c.filtered)) {
		if b.chance(40) {
			return b.test(r, r.scope)
		}
		return b.filter(r)
	}
	return r
}

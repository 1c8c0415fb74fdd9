package gen

import (
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

func (b *builder) source() rel {
	b.sources++
	switch {
	case b.aim.recursive && !b.recursed && (len(b.outer) == 0 || b.may(nestedRecursion)) && b.chance(75):
		return b.recursive()
	case len(b.ctes) > 0 && b.chance(85):
		if c := pick(b.choices, b.ctes); !c.deep || b.fenced > 0 {
			return b.reference(c)
		}
	case b.may(valuesLeaf):
		return b.values()
	}
	return b.scan()
}

func (b *builder) scan() rel {
	tables := b.db.tables
	if large := b.db.large; large != nil {
		// One read, and no nested loop around it, keeps the work linear in its rows.
		if !b.readLarge && b.fenced+b.openSites == 0 && len(b.ctes) == 0 && !b.aim.volatile && b.may(largeLeaf) {
			return b.mayTop(b.scanOf(large))
		}
		tables = tables[:len(tables)-1]
	}
	t := tables[0]
	if b.chance(80) {
		t = pick(b.choices, tables)
	}
	r := b.scanOf(t)
	if len(t.Files) == 0 || !b.may(filteredParquet) {
		return r
	}
	if cols := unbounded(t, r.cols); len(cols) > 0 && b.chance(55) {
		return b.test(r, scope{cols: cols})
	}
	return b.filter(r)
}

// mayTop now and then takes a large table's top rows, for which an engine can skip row groups, unless
// an operator in between changes how many rows there are.
func (b *builder) mayTop(r rel) rel {
	if !b.may(topOfLarge) {
		return r
	}
	if b.may(belowTopOfLarge) {
		r.hot = r.cols[:1] // the rows may be sorted by it
		between := pick(b.choices, []production[unaryOperator]{
			{1, "filter", (*builder).filter}, {1, "distinct", (*builder).distinct}, {1, "aggregate", (*builder).aggregate},
		})
		if b.on(between.feature) {
			r = between.build(b, r)
		}
	}
	return b.limit(r)
}

// unbounded returns the columns whose values the files' statistics may not
// bound: NaN, a variant's members, and those that are stored as another type.
func unbounded(t *plan.Table, cols []plan.Column) []plan.Column {
	return slices.DeleteFunc(slices.Clone(cols), func(c plan.Column) bool {
		retyped := func(f plan.File) bool {
			return slices.ContainsFunc(f.Columns, func(s plan.Field) bool { return s.Name == c.Name && s.Type != c.Type })
		}
		return c.Type != plan.Double && c.Type != plan.Variant && !slices.ContainsFunc(t.Files, retyped)
	})
}

// scanOf makes the columns of the table's keys hot.
func (b *builder) scanOf(t *plan.Table) rel {
	n := b.ids.Scan(t)
	b.scans = append(b.scans, n)
	r := newRel(n, len(t.Rows))
	if t == b.db.large {
		b.readLarge, r.rows = true, maxRows/8
	}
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
		if !c.Type.Kind().Scalar() || c.Type == plan.NoCase {
			continue
		}
		n.Cols = append(n.Cols, b.newColumn(c.Type))
		for i := range n.Rows {
			n.Rows[i] = append(n.Rows[i], plan.Lit(b.db.pool.nullable(b.choices, c.Type, 15), c.Type))
		}
	}
	return newRel(n, len(n.Rows))
}

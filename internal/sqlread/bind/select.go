package bind

import (
	"slices"

	"github.com/planfuzz/planfuzz/internal/sqlread/syntax"
	"github.com/planfuzz/planfuzz/plan"
)

// item is one entry of a select list, after * is written out.
type item struct {
	expr    *syntax.Expr
	name    string
	aliased bool
}

// itemName returns the name that an item can be referred to by, or "".
func itemName(e *syntax.Expr) string {
	if e.Alias == "" && e.Class == "COLUMN_REF" {
		return e.Names[len(e.Names)-1]
	}
	return e.Alias
}

// label returns a name to show a column by.
func label(name string, v value) string {
	switch {
	case name != "":
		return name
	case v.expr.Op() == plan.OpColumn:
		return v.expr.Name()
	}
	return "expr"
}

func (b *binder) selectQuery(q *syntax.Query, en env) relation {
	from, m := b.from(q.From, en), modifiersOf(q)
	f := &frame{env: en, cols: from.cols, inSelect: true}
	for _, e := range q.Select {
		if e.Class == "STAR" {
			f.items = append(f.items, b.star(e, from.cols)...)
		} else {
			f.items = append(f.items, item{e, itemName(e), e.Alias != ""})
		}
	}
	node := filter(from.node, b.predicate(q.Where, f))

	above := *f
	above.group, above.inSelect = b.groupBy(q, m, f), false
	having := b.predicate(q.Having, &above)
	late := above
	late.late = &lateCalls{}
	out := output{shown: len(f.items)}
	for i, it := range f.items {
		earlier := late
		earlier.items, earlier.inSelect = f.items[:i], true
		out.cols = append(out.cols, column{value: b.expr(it.expr, &earlier), name: it.name})
	}
	qualify := b.predicate(q.Qualify, &late)
	b.resolveModifiers(m, &out, func(e *syntax.Expr) int { return b.selectKey(e, &out, &late) })

	if above.group != nil {
		node = filter(above.group.over(node), having)
	}
	if len(late.late.windows) > 0 {
		node = &plan.Window{Input: node, Aggs: late.late.windows}
	}
	node = filter(node, qualify)
	if unnest := late.late.unnest; unnest != nil {
		unnest.Input, node = node, unnest
	}
	return b.finish(node, m, out)
}

func filter(input plan.Node, cond *plan.Expr) plan.Node {
	if cond == nil {
		return input
	}
	return &plan.Filter{Input: input, Cond: cond}
}

// selectKey returns the output column that a key of ORDER BY or DISTINCT ON
// stands for. It adds a hidden one if need be.
func (b *binder) selectKey(e *syntax.Expr, out *output, f *frame) int {
	shown := func(e *syntax.Expr) int {
		if e.Class == "COLUMN_REF" && len(e.Names) == 1 {
			return b.named(f, func(it item) bool { return sameName(it.name, e.Names[0]) && (it.aliased || !b.readsField(it.expr, f)) })
		}
		return position(e, out.shown)
	}
	if i := shown(e); i >= 0 {
		return i
	}
	if i := slices.IndexFunc(f.items, func(it item) bool { return b.same(e, it.expr, f) }); i >= 0 {
		return i
	}
	if e.Class == "COLLATE" {
		if i := shown(e.Child); i >= 0 {
			v := out.cols[i].value
			if v.expr.Volatile() {
				refuse("COLLATE on a volatile select item")
			}
			v.expr = b.ids.CopyExpr(v.expr)
			return out.hide(b.collate(v, e.Collation))
		}
	}
	return out.hide(b.expr(e, f))
}

// readsField reports whether a reference goes on from a column to one of its fields.
func (b *binder) readsField(e *syntax.Expr, f *frame) bool {
	for ; f != nil; f = f.outer {
		if _, fields, ok := b.local(e, f); ok {
			return len(fields) > 0
		}
	}
	return len(e.Names) > 1
}

// star writes out * or t.*.
func (b *binder) star(e *syntax.Expr, cols []column) (items []item) {
	if e.Columns {
		refuse("COLUMNS(...)")
	}
	if e.Relation == "" && slices.ContainsFunc(cols, func(c column) bool { return c.qualified }) {
		// Engines put the merged columns in different places.
		if slices.ContainsFunc(cols[1:], func(c column) bool { return c.table == "" }) {
			b.hostOnly("* over a join with USING")
		}
		if len(e.QualifiedExclude) > 0 {
			refuse("* EXCLUDE of a qualified name over a join with USING")
		}
	}
	for _, c := range cols {
		if e.Relation == "" && c.qualified || e.Relation != "" && !sameName(c.table, e.Relation) ||
			slices.ContainsFunc(e.Exclude, func(name string) bool { return sameName(name, c.name) }) ||
			slices.ContainsFunc(e.QualifiedExclude, func(x syntax.Column) bool { return sameName(x.Table, c.table) && sameName(x.Column, c.name) }) {
			continue
		}
		if i := slices.IndexFunc(e.Replace, func(r syntax.Replacement) bool { return sameName(r.Name, c.name) }); i >= 0 {
			items = append(items, item{e.Replace[i].Expr, c.name, true})
			continue
		}
		ref := &syntax.Expr{Class: "COLUMN_REF", Names: []string{c.name}}
		b.starred[ref] = c
		items = append(items, item{expr: ref, name: c.name})
	}
	if len(items) == 0 {
		refuse("%s.*, which names no table", e.Relation)
	}
	return items
}

// project computes the columns over input, and returns references to them.
func (b *binder) project(input plan.Node, cols []column) relation {
	available, passed := plan.Output(input), plan.ColumnSet{}
	items, out := make([]plan.Item, len(cols)), make([]column, len(cols))
	for i, c := range cols {
		col, name := c.expr.Column(), label(c.name, c.value)
		if col.ID != 0 && available.Has(col.ID) && !passed.Has(col.ID) && sameName(name, col.Name) {
			passed = passed.With(col.ID)
		} else {
			col = b.ids.Column(name, c.expr.Type())
		}
		items[i], out[i] = plan.Item{Col: col, Expr: c.expr}, column{value: refTo(col, c.typ), name: c.name}
	}
	if slices.EqualFunc(items, input.Columns(), func(it plan.Item, c plan.Column) bool { return it.Col.ID == c.ID }) {
		return relation{input, out}
	}
	return relation{&plan.Project{Input: input, Items: items}, out}
}

// convert returns the relation's plan with its columns cast to the types.
func (b *binder) convert(r relation, types []plan.Type) plan.Node {
	cols := slices.Clone(r.cols)
	for i := range cols {
		cols[i].name = cols[i].expr.Name()
		cols[i].value = b.cast(cols[i].value, types[i], false)
	}
	return b.project(r.node, cols).node
}

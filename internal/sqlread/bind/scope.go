package bind

import (
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/internal/sqlread/syntax"
	"github.com/planfuzz/planfuzz/plan"
)

// column is a name that a query can use.
type column struct {
	value
	table, name string
	// qualified marks a column that USING has merged: it needs its table's name.
	qualified bool
	refusal   string
}

// relation is a plan and the names of its output.
type relation struct {
	node plan.Node
	cols []column
}

// env is what a query sees of its surroundings.
type env struct {
	outer *frame
	ctes  *cte
}

// frame is what an expression sees. Each clause has its own copy.
type frame struct {
	env
	cols []column
	// items are the select items whose aliases can be used. Those of unsure
	// may or may not hide an outer column.
	items, unsure []item
	// inSelect is set in the select list and in WHERE, where no dialect puts an alias before a column.
	inSelect bool
	// group is set above an aggregate, and late where window calls and UNNEST may stand.
	group *grouping
	late  *lateCalls
}

// inside returns the surroundings of a subquery that is written in f.
func (f *frame) inside() env { return env{outer: f, ctes: f.ctes} }

// ungrouped returns the frame of an aggregate's arguments.
func (f *frame) ungrouped() *frame { return &frame{env: f.env, cols: f.cols, unsure: f.items} }

// lower folds a name as the host does: ASCII letters only.
func lower(name string) string {
	return strings.Map(func(r rune) rune {
		if r >= 'A' && r <= 'Z' {
			return r + 'a' - 'A'
		}
		return r
	}, name)
}

func sameName(a, b string) bool { return len(a) == len(b) && lower(a) == lower(b) }

func (c column) read() value {
	if c.refusal != "" {
		refuse("the column %s, which has %s", c.name, c.refusal)
	}
	return c.value
}

func refTo(c plan.Column, t plan.Type) value { return value{expr: plan.Ref(c), typ: t} }

// find returns the position of table.name, or of name if table is empty; or -1.
func find(cols []column, table, name string) int {
	match := func(c column) bool {
		return sameName(c.name, name) && (table == "" && !c.qualified || table != "" && sameName(c.table, table))
	}
	i := slices.IndexFunc(cols, match)
	if i >= 0 && slices.ContainsFunc(cols[i+1:], match) {
		refuse("the ambiguous name %s", name)
	}
	return i
}

// local resolves a reference among f's own columns. The names that remain are fields.
func (b *binder) local(e *syntax.Expr, f *frame) (v value, fields []string, ok bool) {
	if c, ok := b.starred[e]; ok {
		return c.read(), nil, true
	}
	names := e.Names
	for len(names) > 2 && b.schemas[lower(names[0])] && find(f.cols, names[0], names[1]) < 0 {
		names = names[1:]
	}
	if len(names) > 1 {
		if i := find(f.cols, names[0], names[1]); i >= 0 {
			return f.cols[i].read(), names[2:], true
		}
	}
	if i := find(f.cols, "", names[0]); i >= 0 {
		return f.cols[i].read(), names[1:], true
	}
	if len(names) == 1 && slices.ContainsFunc(f.cols, func(c column) bool { return sameName(c.table, names[0]) }) {
		refuse("the table %s used as a value", names[0])
	}
	return value{}, nil, false
}

// reference resolves a name: a column of the query, else an alias of its
// select list, else a column of an enclosing query.
func (b *binder) reference(e *syntax.Expr, start *frame) value {
	name := strings.Join(e.Names, ".")
	for f := start; f != nil; f = f.outer {
		v, fields, found := b.local(e, f)
		alias := b.aliased(e, f)
		if found && alias >= 0 && !f.inSelect && !b.same(e, f.items[alias].expr, f) {
			b.hostOnly("the name %s for both a column and a select item", name)
		}
		if found {
			if v, ok := f.group.lift(v); ok {
				return b.members(v, fields)
			}
		}
		switch {
		case alias >= 0 && f == start:
			return b.members(b.alias(alias, f), e.Names[1:])
		case alias >= 0:
			refuse("the alias %s used in a subquery", name)
		case found:
			refuse("the column %s, which is neither grouped nor aggregated", name)
		case slices.ContainsFunc(f.unsure, func(it item) bool { return it.aliased && sameName(it.name, name) }):
			refuse("the alias %s inside an aggregate or a grouping key", name)
		}
	}
	refuse("the name %s, which is no column", name)
	return value{}
}

func (b *binder) members(v value, names []string) value {
	for _, name := range names {
		v = b.member(v, name)
	}
	return v
}

// aliased returns the position of the select item whose alias e starts with, or -1.
func (b *binder) aliased(e *syntax.Expr, f *frame) int {
	if _, ok := b.starred[e]; ok {
		return -1
	}
	if len(e.Names) > 1 {
		for outer := f; outer != nil; outer = outer.outer {
			if find(outer.cols, e.Names[0], e.Names[1]) >= 0 {
				return -1
			}
		}
	}
	return b.named(f, func(it item) bool { return it.aliased && sameName(it.name, e.Names[0]) })
}

// named returns the position of the select item that matches, or -1.
func (b *binder) named(f *frame, match func(item) bool) int {
	i := slices.IndexFunc(f.items, match)
	if i >= 0 && slices.ContainsFunc(f.items[i+1:], func(it item) bool { return match(it) && !b.same(it.expr, f.items[i].expr, f) }) {
		refuse("the name %s for two select items", f.items[i].name)
	}
	return i
}

// alias binds a select item again, for a use of its alias.
func (b *binder) alias(i int, f *frame) value {
	if f.inSelect {
		b.hostOnly("the alias %s used in its own query", f.items[i].name)
	}
	earlier := *f
	earlier.items, earlier.inSelect = f.items[:i], true
	v := b.operand(f.items[i].expr, &earlier)
	if v.expr.Volatile() {
		refuse("a second use of the volatile select item %s", f.items[i].name)
	}
	return v
}

// same reports whether two expressions are written alike, which is how the host
// matches a select item with a grouping or sort key.
func (b *binder) same(x, y *syntax.Expr, f *frame) bool {
	if x == y {
		return true
	}
	if x.Class != "COLUMN_REF" || y.Class != "COLUMN_REF" {
		return x.SameHead(y) && slices.EqualFunc(x.Operands(), y.Operands(), func(x, y *syntax.Expr) bool { return b.same(x, y, f) })
	}
	v, vFields, vLocal := b.local(x, f)
	w, wFields, wLocal := b.local(y, f)
	if !vLocal || !wLocal {
		return vLocal == wLocal && slices.EqualFunc(x.Names, y.Names, sameName)
	}
	// A variant's members are told apart by case.
	return v.expr.Equal(w.expr) && slices.Equal(vFields, wFields)
}

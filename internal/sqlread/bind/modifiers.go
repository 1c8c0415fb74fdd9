package bind

import (
	"slices"
	"strconv"

	"github.com/planfuzz/planfuzz/internal/sqlread/syntax"
	"github.com/planfuzz/planfuzz/plan"
)

// modifiers are a query's DISTINCT, ORDER BY and LIMIT.
type modifiers struct {
	distinct bool
	on       []*syntax.Expr
	orders   []syntax.Order
	limit    *syntax.Modifier
}

func modifiersOf(q *syntax.Query) (m modifiers) {
	for i, mod := range q.Modifiers {
		switch {
		case mod.Type == "DISTINCT_MODIFIER" && i == 0:
			m.distinct, m.on = len(mod.DistinctOn) == 0, mod.DistinctOn
		case mod.Type == "ORDER_MODIFIER" && m.orders == nil && m.limit == nil:
			m.orders = mod.Orders
		case mod.Type == "LIMIT_MODIFIER" && mod.LimitType != "ROW_COUNT":
			refuse("LIMIT with a percentage")
		case mod.Type == "LIMIT_MODIFIER" && m.limit == nil:
			m.limit = &mod
		default:
			refuse("a second %s on one query", words(mod.Type))
		}
	}
	return m
}

func (m modifiers) exprs() []*syntax.Expr {
	all := slices.Clone(m.on)
	for _, o := range m.orders {
		all = append(all, o.Expr)
	}
	return all
}

// output is a select list, followed by the hidden columns that only its modifiers read.
type output struct {
	cols  []column
	shown int
	// on and order are the keys of DISTINCT ON and ORDER BY, as positions in cols.
	on    []int
	order []orderKey
}

type orderKey struct {
	syntax.Order
	col int
}

func (o *output) hide(v value) int {
	if i := slices.IndexFunc(o.cols, func(c column) bool { return c.expr.Equal(v.expr) }); i >= 0 {
		if v.expr.Volatile() {
			refuse("one volatile sort key written twice")
		}
		return i
	}
	o.cols = append(o.cols, column{value: v})
	return len(o.cols) - 1
}

// position returns the column that a key names by number, from 0; or -1.
func position(e *syntax.Expr, columns int) int {
	n := e.Index
	if e.Literal.Kind == "INTEGER" {
		n, _ = strconv.Atoi(e.Literal.Text)
	} else if e.Class != "POSITIONAL_REFERENCE" {
		return -1
	}
	if n < 1 || n > columns {
		refuse("a key with the position %d", n)
	}
	return n - 1
}

func (b *binder) resolveModifiers(m modifiers, out *output, resolve func(*syntax.Expr) int) {
	for _, e := range m.on {
		out.on = append(out.on, resolve(e))
	}
	for _, o := range m.orders {
		if e := o.Expr; e.Class != "STAR" || !e.Columns || len(e.Exclude)+len(e.Replace)+len(e.QualifiedExclude) > 0 {
			out.order = append(out.order, orderKey{o, resolve(e)})
			continue
		}
		for i := range out.shown { // ORDER BY ALL
			out.order = append(out.order, orderKey{o, i})
		}
	}
	if m.distinct && len(out.cols) > out.shown {
		refuse("SELECT DISTINCT ordered by what it does not select")
	}
}

// finish projects the output and applies the modifiers.
func (b *binder) finish(node plan.Node, m modifiers, out output) relation {
	cols := out.cols
	// A select list of plain columns can wait until after the sort, which then
	// keeps its keys as they were written.
	if m.distinct || len(out.on) > 0 || len(cols) == out.shown ||
		slices.ContainsFunc(cols[:out.shown], func(c column) bool { return c.expr.Op() != plan.OpColumn }) ||
		slices.ContainsFunc(cols, func(c column) bool { return c.expr.Volatile() || c.expr.HasSubquery() }) {
		r := b.project(node, cols)
		node, cols = r.node, r.cols
	}
	var order []plan.SortKey
	for _, k := range out.order {
		order = append(order, b.sortKey(k.Order, cols[k.col].value))
	}
	if m.distinct {
		node = &plan.Distinct{Input: node}
	}
	if len(out.on) > 0 {
		on := &plan.DistinctOn{Input: node, Order: order}
		for _, i := range out.on {
			on.On = append(on.On, cols[i].expr)
		}
		node = on
	}
	if m.limit != nil {
		node = &plan.Limit{Input: node, Order: order, Count: b.count(m.limit.Limit, plan.NoLimit), Offset: b.count(m.limit.Offset, 0)}
	} else if len(order) > 0 {
		node = &plan.Sort{Input: node, Order: order}
	}
	if len(cols) == out.shown {
		return relation{node, cols}
	}
	return b.project(node, cols[:out.shown])
}

// count binds a LIMIT or an OFFSET, for which NULL is the same as none.
func (b *binder) count(e *syntax.Expr, none int64) int64 {
	if e == nil || e.Literal.Kind == "NULL_LITERAL" {
		return none
	}
	if e.Contains(func(e *syntax.Expr) bool { return e.Class == "COLUMN_REF" || e.Class == "SUBQUERY" }) {
		refuse("a LIMIT or OFFSET that is not a constant")
	}
	v := b.expr(e, &frame{})
	v.expr = v.expr.Transform(func(e *plan.Expr) *plan.Expr {
		if len(e.Args()) == 0 {
			return e
		}
		return folded(e)
	})
	n := v.whole("a LIMIT or OFFSET")
	if n < 0 || n >= 1<<62 {
		refuse("the LIMIT or OFFSET %d", n)
	}
	return n
}

func (b *binder) sortKeys(orders []syntax.Order, f *frame) (keys []plan.SortKey) {
	for _, o := range orders {
		keys = append(keys, b.sortKey(o, b.expr(o.Expr, f)))
	}
	return keys
}

func (b *binder) sortKey(o syntax.Order, v value) plan.SortKey {
	k := plan.SortKey{Expr: v.expr, Desc: o.Direction == "DESCENDING", NullsFirst: o.Nulls == "NULLS FIRST"}
	if isNested(v.typ) {
		b.hostOnly("sorting by a struct or a list")
	}
	if o.Nulls == "ORDER_DEFAULT" {
		k.NullsFirst = b.NullsFirstDescending && k.Desc || b.NullsFirstAscending && !k.Desc
		if k.NullsFirst {
			b.differs("a sort key without NULLS FIRST or NULLS LAST")
		}
	}
	return k
}

package shrink

import (
	"cmp"
	"math"
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// plainDay is 2000-01-01.
const plainDay = 10957

var plainTexts = []string{"a", "b", ""}

// plainValues returns a few values of type t, the plainest first.
func plainValues(t plan.Type) []plan.Value {
	var values []plan.Value
	switch t.Kind() {
	case plan.KindBool:
		return []plan.Value{plan.Bool(true), plan.Bool(false)}
	case plan.KindText:
		return each(plainTexts, plan.Text)
	case plan.KindDate, plan.KindTimestamp:
		values = []plan.Value{plan.Days(plainDay), plan.Days(plainDay + 1)}
	case plan.KindInt, plan.KindDecimal, plan.KindDouble:
		values = []plan.Value{plan.Int(0), plan.Int(1), plan.Int(2), plan.Float(0.5)}
	default:
		return []plan.Value{plan.Null()}
	}
	return converted(values, t)
}

// converted returns those of the values that type t has.
func converted(values []plan.Value, t plan.Type) []plan.Value {
	var out []plan.Value
	for _, v := range values {
		if c, err := plan.Convert(v, t); err == nil && !slices.ContainsFunc(out, c.Identical) {
			out = append(out, c)
		}
	}
	return out
}

// plainerValues returns values of type t that weigh less than v.
func plainerValues(v plan.Value, t plan.Type) []plan.Value {
	out := plainValues(t)
	switch v.Kind() {
	case plan.KindInt, plan.KindDecimal, plan.KindDouble:
		f := v.Float()
		out = append(out, converted([]plan.Value{plan.Int(-1), plan.Float(math.Trunc(f / 16)), plan.Float(math.Trunc(f / 2))}, t)...)
	case plan.KindText:
		for shorter := range shorter([]rune(v.Text())) {
			out = append(out, plan.Text(string(shorter)))
		}
	case plan.KindVariant:
		out = append(out, each(plainerValues(v.Unwrap(), typeOf(v.Unwrap())), plan.Wrap)...)
	case plan.KindList, plan.KindStruct:
		out = append(out, plainerNested(v)...)
	}
	return slices.DeleteFunc(out, func(w plan.Value) bool { return weigh(w) >= weigh(v) || !t.Holds(w) && t != "" })
}

func plainerNested(v plan.Value) []plan.Value {
	items := v.Items()
	build := func(at []int, items []plan.Value) plan.Value {
		if v.Kind() == plan.KindList {
			return plan.List(pick(items, at)...)
		}
		return plan.Struct(pick(v.Names(), at), pick(items, at))
	}
	var out []plan.Value
	all := indexes(items, func(plan.Value) bool { return true })
	for at := range shorter(all) {
		if len(at) > 0 || v.Kind() == plan.KindList {
			out = append(out, build(at, items))
		}
	}
	for i, item := range items {
		for _, plainer := range plainerValues(item, typeOf(item)) {
			out = append(out, build(all, with(items, i, plainer)))
		}
	}
	return out
}

// typeOf returns a type for a scalar whose own is not at hand, and "" for the rest.
func typeOf(v plan.Value) plan.Type {
	if v.Kind() == plan.KindDecimal {
		return plan.DecimalOf(38, v.Scale())
	}
	types := []plan.Type{plan.Boolean, plan.BigInt, plan.Double, plan.Varchar, plan.Date, plan.Timestamp}
	if i := slices.IndexFunc(types, func(t plan.Type) bool { return t.Kind() == v.Kind() }); i >= 0 {
		return types[i]
	}
	return ""
}

// mapValues replaces the values of a case's rows, pasts and literals, in a fixed order.
func mapValues(c *plan.Case, f func(v plan.Value, t plan.Type) plan.Value) *plan.Case {
	changes := 0
	mapRows := func(all []plan.Row, cols []plan.Field) []plan.Row {
		return each(all, func(row plan.Row) plan.Row {
			for i, v := range row {
				if w := f(v, cols[i].Type); !w.Identical(v) {
					row, changes = with(row, i, w), changes+1
				}
			}
			return row
		})
	}
	mapPast := func(t *plan.Table) []plan.Event {
		return each(t.Past, func(e plan.Event) plan.Event {
			if e.Kind == plan.Deleted || e.Kind == plan.Updated {
				e.Value = mapRows([]plan.Row{{e.Value}}, fields(t)[t.Index(e.Column):])[0][0]
			}
			return e
		})
	}
	tables := each(c.Tables, func(t *plan.Table) *plan.Table {
		if len(t.Files) == 0 {
			return changed(t, func(t *plan.Table) { t.Rows, t.Past = mapRows(t.Rows, fields(t)), mapPast(t) })
		}
		files := each(t.Files, func(f plan.File) plan.File { f.Rows = mapRows(f.Rows, f.Columns); return f })
		return cmp.Or(derived(changed(t, func(t *plan.Table) { t.Files = files })), t)
	})
	query := plan.Transform(c.Query, func(n plan.Node) plan.Node {
		return plan.Map(n, plan.Mapper{Expr: func(x *plan.Expr) *plan.Expr {
			return x.Transform(func(x *plan.Expr) *plan.Expr {
				if x.Op() == plan.OpLiteral {
					if w := f(x.Value(), x.Type()); !w.Identical(x.Value()) {
						return plan.Lit(w, x.Type())
					}
				}
				return x
			})
		}})
	})
	if query != c.Query {
		c = c.WithQuery(query)
	}
	if changes > 0 {
		c = c.WithTables(tables...)
	}
	return c
}

// occurrence is a value somewhere in a case.
type occurrence struct {
	v plan.Value
	t plan.Type
}

func occurrences(c *plan.Case) []occurrence {
	var all []occurrence
	mapValues(c, func(v plan.Value, t plan.Type) plan.Value { all = append(all, occurrence{v, t}); return v })
	return all
}

// allValues makes all values plainer at once: the plainest of their types, or whole numbers their ranks.
func (p *proposer) allValues(all []occurrence) {
	p.offer(mapValues(p.c, func(v plan.Value, t plan.Type) plan.Value {
		if plainer := plainerValues(v, t); len(plainer) > 0 && !v.IsNull() {
			return plainer[0]
		}
		return v
	}))
	var numbers []int64
	for _, o := range all {
		if o.v.Kind() == plan.KindInt {
			numbers = append(numbers, o.v.Int())
		}
	}
	slices.Sort(numbers)
	numbers = slices.Compact(numbers)
	p.offer(mapValues(p.c, func(v plan.Value, _ plan.Type) plan.Value {
		if v.Kind() != plan.KindInt {
			return v
		}
		rank, _ := slices.BinarySearch(numbers, v.Int())
		return plan.Int(int64(rank))
	}))
}

// values makes each value plainer: first in all its places at once, which keeps
// equal values equal, and then in one place at a time.
func (p *proposer) values() {
	all := occurrences(p.c)
	p.allValues(all)
	for _, everywhere := range []bool{true, false} {
		for i, o := range all {
			if p.done {
				return
			}
			same := indexes(all, func(other occurrence) bool { return other.v.Identical(o.v) })
			if everywhere && (same[0] != i || len(same) == 1) {
				continue
			}
			for _, plainer := range plainerValues(o.v, o.t) {
				at := -1
				p.offer(mapValues(p.c, func(v plan.Value, t plan.Type) plan.Value {
					if at++; at == i || everywhere && v.Identical(o.v) && t.Holds(plainer) {
						return plainer
					}
					return v
				}))
			}
		}
	}
}

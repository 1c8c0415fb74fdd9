package shrink

import (
	"math"
	"slices"
	"strconv"

	"github.com/planfuzz/planfuzz/plan"
)

// retyping replaces one type by a plainer one throughout a case, inside structs and lists
// too. A nil retyping changes nothing.
type retyping struct {
	from, to plan.Type
	// ranked, if set, lists the values of the old type in order. Each becomes
	// its rank, so that comparisons keep their results.
	ranked []plan.Value
}

// types makes each type INTEGER, collated text plain, the engine's own floats DOUBLE, and structs narrower.
func (p *proposer) types() {
	var all []occurrence
	for _, o := range occurrences(p.c) {
		all = o.appendWithin(all)
	}
	for _, n := range p.nodes {
		for _, c := range n.Columns() {
			all = occurrence{plan.Null(), c.Type}.appendWithin(all)
		}
	}
	found := each(all, func(o occurrence) plan.Type { return o.t })
	slices.Sort(found)
	for _, t := range slices.Compact(found) {
		if t == plan.Integer {
			continue
		}
		if !t.Comparable() {
			p.retype(&retyping{from: t, to: plan.Integer}) // it may be only passed along
			p.narrow(t)
			continue
		}
		r := &retyping{from: t, to: plan.Integer}
		for _, o := range all {
			if o.t == t && !o.v.IsNull() {
				r.ranked = append(r.ranked, o.v)
			}
		}
		slices.SortFunc(r.ranked, t.Compare)
		r.ranked = slices.CompactFunc(r.ranked, func(a, b plan.Value) bool { return t.Compare(a, b) == 0 })
		p.retype(r)
		switch {
		case t.Numeric():
			p.retype(&retyping{from: t, to: plan.Integer})
		case t == plan.NoCase:
			p.retype(&retyping{from: t, to: plan.Varchar})
		case slices.ContainsFunc(r.ranked, isSpecialFloat):
			p.retype(&retyping{from: t, to: plan.Double})
		default:
			p.narrow(t)
		}
	}
}

// narrow drops fields of a struct type.
func (p *proposer) narrow(t plan.Type) {
	for fields := range shorter(t.Fields()) {
		if len(fields) > 0 {
			p.retype(&retyping{from: t, to: plan.StructOf(fields...)})
		}
	}
}

// appendWithin appends o, and what lies in it at any depth. A type that holds no value there occurs as a NULL.
func (o occurrence) appendWithin(all []occurrence) []occurrence {
	all = append(all, o)
	for _, f := range o.t.Fields() {
		all = occurrence{o.v.Member(f.Name), f.Type}.appendWithin(all)
	}
	if o.t.Kind() == plan.KindList {
		for _, item := range append([]plan.Value{plan.Null()}, o.v.Items()...) {
			all = occurrence{item, o.t.Elem()}.appendWithin(all)
		}
	}
	return all
}

// isSpecialFloat reports whether a value of an engine's own type is a NaN, an infinity or a negative zero. No rank can stand for those.
func isSpecialFloat(v plan.Value) bool {
	f, ok := ownFloat(v)
	return ok && (math.IsNaN(f) || math.IsInf(f, 0) || f == 0 && math.Signbit(f))
}

// ownFloat reads a value of an engine's own type as a number, if it is one.
func ownFloat(v plan.Value) (float64, bool) {
	if v.Kind() != plan.KindRanked {
		return 0, false
	}
	f, err := strconv.ParseFloat(v.Text(), 64)
	return f, err == nil
}

func (p *proposer) retype(r *retyping) {
	if !p.done {
		c := p.c.WithTables(each(p.c.Tables, r.table)...)
		p.offer(c.WithQuery((&edit{retype: r}).apply(c.Query)))
	}
}

func (r *retyping) typ(t plan.Type) plan.Type {
	switch {
	case r == nil:
		return t
	case t == r.from:
		return r.to
	case t.Kind() == plan.KindList:
		return plan.ListOf(r.typ(t.Elem()))
	case t.Kind() == plan.KindStruct:
		return plan.StructOf(each(t.Fields(), func(f plan.Field) plan.Field { f.Type = r.typ(f.Type); return f })...)
	}
	return t
}

// keptFields returns the positions of those fields of a struct type that stay.
func (r *retyping) keptFields(t plan.Type) []int {
	kept := r.typ(t).Fields()
	return indexes(t.Fields(), func(f plan.Field) bool {
		return slices.ContainsFunc(kept, func(k plan.Field) bool { return k.Name == f.Name })
	})
}

func (r *retyping) value(v plan.Value, t plan.Type) plan.Value {
	to := r.typ(t)
	switch {
	case to == t || v.IsNull():
		return v
	case to.Kind() == plan.KindList:
		return plan.List(each(v.Items(), func(item plan.Value) plan.Value { return r.value(item, t.Elem()) })...)
	case to.Kind() == plan.KindStruct:
		kept := r.keptFields(t)
		items := each(pick(t.Fields(), kept), func(f plan.Field) plan.Value { return r.value(v.Member(f.Name), f.Type) })
		return plan.Struct(pick(v.Names(), kept), items)
	}
	if rank, ok := slices.BinarySearchFunc(r.ranked, v, t.Compare); ok {
		return plan.Int(int64(rank))
	}
	if f, ok := ownFloat(v); ok {
		v = plan.Float(f)
	}
	return append(converted([]plan.Value{v}, r.to), plan.Null())[0]
}

// table leaves Parquet tables alone: their types are part of their storage.
func (r *retyping) table(t *plan.Table) *plan.Table {
	if len(t.Files) > 0 {
		return t
	}
	out := *t
	out.Columns = each(t.Columns, func(c plan.TableColumn) plan.TableColumn {
		c.Default, c.Type = r.value(c.Default, c.Type), r.typ(c.Type)
		return c
	})
	out.Rows = each(t.Rows, func(row plan.Row) plan.Row {
		row = slices.Clone(row)
		for i, c := range t.Columns {
			row[i] = r.value(row[i], c.Type)
		}
		return row
	})
	out.Past = each(t.Past, func(e plan.Event) plan.Event {
		if j := t.Index(e.Column); j >= 0 {
			e.Value = r.value(e.Value, t.Columns[j].Type)
		}
		return e
	})
	return &out
}

// expr retypes x, which is old with its arguments already retyped.
func (r *retyping) expr(old, x *plan.Expr) *plan.Expr {
	switch {
	case r == nil:
		return x
	case x.Op() == plan.OpLiteral:
		return plan.Lit(r.value(x.Value(), x.Type()), r.typ(x.Type()))
	case x.Op() == plan.OpCast && r.to == plan.Double && old.Arg(0).Type() == r.from:
		return x.Arg(0) // only the engine's own type had to be fetched as text
	case x.Op() == plan.OpCast:
		return plan.Cast(x.Arg(0), r.typ(x.Type()))
	case x.Op() == plan.OpTryCast:
		return plan.TryCast(x.Arg(0), r.typ(x.Type()))
	case x.Op() == plan.OpStruct && r.typ(old.Type()).Kind() == plan.KindStruct:
		return plan.MakeStruct(r.typ(old.Type()), pick(x.Args(), r.keptFields(old.Type()))...)
	case x.Err() == nil:
		return x
	}
	// A function such as count or random keeps its type, and so must the literals beside it.
	args := slices.Clone(x.Args())
	for i, a := range old.Args() {
		if a.Op() == plan.OpLiteral {
			args[i] = a
		}
	}
	return x.WithArgs(args...)
}

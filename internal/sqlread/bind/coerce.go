package bind

import (
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// common returns the type that the host gives to a choice among the values. It
// combines them in order, and the order matters: only the first two can adapt
// to each other as literals.
func (b *binder) common(values []value, comparing bool) plan.Type {
	so := values[0]
	for _, v := range values[1:] {
		so = value{typ: b.combine(so, v, comparing)}
	}
	return so.typ
}

func (b *binder) combine(x, y value, comparing bool) plan.Type {
	for range 2 {
		if t := b.absorb(x, y, comparing); t != "" {
			return t
		}
		x, y = y, x
	}
	switch {
	case isInteger(x.typ) && isInteger(y.typ):
		return integers[max(slices.Index(integers, x.typ), slices.Index(integers, y.typ))]
	case isExact(x.typ) && isExact(y.typ):
		p1, s1 := digits(x.typ)
		p2, s2 := digits(y.typ)
		precision := max(p1-s1, p2-s2) + max(s1, s2)
		// Past 38 digits the host gives up digits of the fraction.
		if precision <= 38 || comparing || isInteger(x.typ) || isInteger(y.typ) {
			return plan.DecimalOf(min(precision, 38), max(s1, s2))
		}
	case x.typ.Kind() == plan.KindList && y.typ.Kind() == plan.KindList:
		return plan.ListOf(b.combine(value{typ: x.typ.Elem()}, value{typ: y.typ.Elem()}, comparing))
	case x.typ.Kind() == plan.KindStruct && slices.EqualFunc(x.typ.Fields(), y.typ.Fields(), func(f, g plan.Field) bool { return f.Name == g.Name }):
		fields := x.typ.Fields()
		for i, g := range y.typ.Fields() {
			fields[i].Type = b.combine(value{typ: fields[i].Type}, value{typ: g.Type}, comparing)
		}
		return plan.StructOf(fields...)
	}
	refuse("a mix of %s and %s", x.typ, y.typ)
	return ""
}

// absorb returns x's type if y is cast to it, and else "".
func (b *binder) absorb(x, y value, comparing bool) plan.Type {
	switch {
	case x.typ == y.typ, y.typ == nullType, x.typ == plan.NoCase && y.typ == plan.Varchar:
	case x.typ == plan.Timestamp && y.typ == plan.Date:
	case x.typ == plan.Double && isInteger(y.typ):
	case y.bare && !x.bare && isInteger(y.typ) && isInteger(x.typ) && fits(y, x.typ) && !b.Foreign:
	case y.bare && y.typ == plan.Varchar && isTime(x.typ) && comparing:
	case x.typ == plan.Double && isDecimal(y.typ) && !b.FloatFractions:
	case y.typ == plan.Varchar && (y.bare || comparing) && (isNumber(x.typ) || isTime(x.typ) || x.typ == plan.Boolean),
		y.typ == plan.Boolean && isInteger(x.typ):
		b.hostOnly("a mix of %s and %s", x.typ, y.typ)
	default:
		return ""
	}
	return x.typ
}

// fits reports whether a constant number is, exactly, a value of type t.
func fits(v value, t plan.Type) bool {
	n := v.expr.Value()
	converted, err := plan.Convert(n, Stored(t))
	return err == nil && plan.Compare(n, converted) == 0 && (t != tinyInt || converted.Int() >= -128 && converted.Int() <= 127)
}

// unify casts the branches of a conditional to one type.
func (b *binder) unify(values ...value) []value { return b.castAll(values, b.common(values, false)) }

// comparable casts the operands of a comparison to one type.
func (b *binder) comparable(values ...value) []value {
	if !values[0].typ.Comparable() {
		refuse("a comparison of VARIANT values")
	}
	if isNested(values[0].typ) {
		b.hostOnly("a comparison of structs or lists")
	}
	// Widening an exact number changes no comparison, so a column is left
	// uncast where the constants fit it.
	if i := slices.IndexFunc(values, func(v value) bool { return !v.constant() }); i >= 0 && isExact(values[i].typ) {
		t := values[i].typ
		if !slices.ContainsFunc(values, func(v value) bool { return v.typ != t && (!v.constant() || !isExact(v.typ) || !fits(v, t)) }) {
			return b.castAll(values, t)
		}
	}
	return b.castAll(values, b.common(values, true))
}

func (b *binder) castAll(values []value, t plan.Type) []value {
	out := make([]value, len(values))
	for i, v := range values {
		out[i] = b.cast(v, t, false)
	}
	return out
}

// condition casts v to BOOLEAN.
func (b *binder) condition(v value) value {
	if v.typ != plan.Boolean && v.typ != nullType {
		b.hostOnly("a condition of type %s", v.typ)
	}
	return b.cast(v, plan.Boolean, false)
}

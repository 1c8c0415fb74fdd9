package bind

import (
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/internal/sqlread/syntax"
	"github.com/planfuzz/planfuzz/plan"
)

// writtenCast binds CAST, TRY_CAST and a typed literal.
func (b *binder) writtenCast(e *syntax.Expr, f *frame) value {
	v, t := b.operand(e.Child, f), typeOf(e.Target)
	if v.typ == plan.NoCase && t == plan.Varchar {
		return v.as(plan.NoCase) // the cast keeps the collation
	}
	if !b.castsAlike(v, t, e.Target) {
		b.hostOnly("a cast from %s to %s", v.typ, t)
	}
	return b.cast(v, t, e.Try)
}

// castsAlike reports whether every engine gives the cast one result. They
// round, print numbers, and fill in a type's missing parameters differently.
func (b *binder) castsAlike(v value, t plan.Type, written *syntax.Expr) bool {
	_, from := digits(v.typ)
	_, to := digits(t)
	switch {
	case isDecimal(t) && len(written.Children) == 0, isText(t) && len(written.Children) > 0:
		return false
	case v.typ == t, v.typ == nullType, isTime(v.typ) && isTime(t):
		return true
	case isExact(v.typ) && isExact(t):
		return from <= to
	case v.bare && v.typ == plan.Double && isDecimal(t):
		return fits(v, t)
	case isText(v.typ) && v.constant():
		_, err := plan.Convert(v.expr.Value(), Stored(t))
		return err == nil && (!isExact(t) || to >= fractionDigits(v.expr.Value().Text())) ||
			t == plan.Double && slices.Contains([]string{"NaN", "Infinity", "-Infinity"}, v.expr.Value().Text())
	}
	return isExact(v.typ) && t == plan.Double || (isInteger(v.typ) || v.typ == plan.Date || v.typ == plan.Boolean) && t == plan.Varchar
}

func fractionDigits(number string) int {
	_, fraction, _ := strings.Cut(number, ".")
	return len(fraction)
}

// cast converts v to the host's type t.
func (b *binder) cast(v value, t plan.Type, try bool) value {
	stored := Stored(t)
	switch {
	case v.typ == plan.Variant && (t != plan.Variant || v.path != nil):
		if stored != t || !t.Kind().Scalar() {
			refuse("a cast from VARIANT to %s", t)
		}
		return typed(plan.VariantGet(v.expr, strings.Join(v.path, "."), t, try))
	case v.typ == t:
		return value{expr: v.expr, typ: t, parts: v.parts}
	case v.typ == nullType:
		if v.expr.Fallible() {
			refuse("an untyped NULL from an expression that can fail")
		}
		return null(t)
	case t == nullType, t == tinyInt && (!v.constant() || !isInteger(v.typ) || !fits(v, t)), t == hugeInt && !isInteger(v.typ) && v.typ != plan.Boolean:
		refuse("a cast from %s to %s", v.typ, t)
	case isNested(t):
		return b.castNested(v, t, try)
	case v.expr.Type() == stored:
		return v.as(t)
	}
	e := plan.Cast(v.expr, stored)
	if try {
		e = plan.TryCast(v.expr, stored)
	}
	if e.Err() != nil {
		refuse("a cast from %s to %s", v.typ, t)
	}
	if e = folded(e); e.Op() != plan.OpLiteral && v.constant() && isText(v.typ) {
		return b.castText(v.expr.Value().Text(), e).as(t)
	}
	return value{expr: e, typ: t}
}

// castText asks the host for a constant that the plan language does not read, such as 'NaN'.
func (b *binder) castText(text string, cast *plan.Expr) value {
	t := cast.Type()
	if t != plan.Double {
		b.hostOnly("the text %q as %s", text, t)
	}
	if v := must(b.catalog.Cast(text, t)); !v.IsNull() {
		return typed(plan.Lit(v, t))
	}
	return typed(cast)
}

func (b *binder) castNested(v value, t plan.Type, try bool) value {
	if v.typ.Kind() != t.Kind() {
		refuse("a cast from %s to %s", v.typ, t)
	}
	if v.parts != nil && !try {
		if t.Kind() == plan.KindList {
			return b.listOf(t.Elem(), v.parts)
		}
		if names := fieldNames(t); slices.Equal(names, fieldNames(v.typ)) {
			parts := make([]value, len(names))
			for i, f := range t.Fields() {
				parts[i] = b.cast(v.parts[i], f.Type, false)
			}
			return b.structOf(names, parts)
		}
	}
	e := plan.Cast(v.expr, t)
	// TRY_CAST makes only the failing item NULL, and in a plan the whole value.
	if e.Err() != nil || try && e.Fallible() || !namesMatchExactly(v.typ, t) {
		refuse("a cast from %s to %s", v.typ, t)
	}
	if v.expr.Type() == t {
		return v.as(t)
	}
	return typed(folded(e))
}

func fieldNames(t plan.Type) []string {
	var names []string
	for _, f := range t.Fields() {
		names = append(names, f.Name)
	}
	return names
}

// namesMatchExactly is false if the host pairs fields whose names differ in case.
func namesMatchExactly(from, to plan.Type) bool {
	if from.Kind() == plan.KindList {
		return namesMatchExactly(from.Elem(), to.Elem())
	}
	for _, f := range from.Fields() {
		for _, g := range to.Fields() {
			if sameName(f.Name, g.Name) && (f.Name != g.Name || !namesMatchExactly(f.Type, g.Type)) {
				return false
			}
		}
	}
	return true
}

func (b *binder) collate(v value, collation string) value {
	b.hostOnly("COLLATE")
	switch strings.ToLower(collation) {
	case "nocase":
		return b.cast(v, plan.NoCase, false)
	case "binary", "c", "posix":
		return b.cast(v, plan.Varchar, false)
	}
	refuse("the collation %s", collation)
	return value{}
}

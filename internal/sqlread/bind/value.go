package bind

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/planfuzz/planfuzz/internal/sqlread/syntax"
	"github.com/planfuzz/planfuzz/plan"
)

// value is a bound expression, with what the host's typing rules know of it.
type value struct {
	expr *plan.Expr
	// typ is the host's type; expr has Stored(typ).
	typ plan.Type
	// bare marks a number or string as written, which adapts to its neighbours.
	bare bool
	// parts are the items of a struct or list that is built on the spot.
	parts []value
	// path leads to a member of the variant expr. Only a cast can read it.
	path []string
}

// typed wraps an expression whose type is the host's too.
func typed(e *plan.Expr) value {
	if err := e.Err(); err != nil {
		refuse("an expression where %v", err)
	}
	return value{expr: e, typ: e.Type()}
}

func (v value) as(t plan.Type) value { return value{expr: v.expr, typ: t} }

func (v value) constant() bool { return v.expr.Op() == plan.OpLiteral }

func null(t plan.Type) value { return value{expr: plan.Lit(plan.Null(), Stored(t)), typ: t} }

func bigint(n int64) *plan.Expr { return plan.Lit(plan.Int(n), plan.BigInt) }

func apply(op plan.Op, args ...value) value { return typed(plan.Call(op, exprs(args)...)) }

func exprs(values []value) []*plan.Expr {
	out := make([]*plan.Expr, len(values))
	for i, v := range values {
		out[i] = v.expr
	}
	return out
}

// folded returns a cast or constructor of literals as a literal, which is how
// SQL spells most typed constants.
func folded(e *plan.Expr) *plan.Expr {
	if e.Err() != nil || slices.ContainsFunc(e.Args(), func(a *plan.Expr) bool { return a.Op() != plan.OpLiteral }) {
		return e
	}
	args := make([]plan.Value, len(e.Args()))
	for i, a := range e.Args() {
		args[i] = a.Value()
	}
	if v, err := e.Apply(args); err == nil {
		return plan.Lit(v, e.Type())
	}
	return e
}

func (b *binder) literal(l syntax.Literal) value {
	var v value
	switch text := strings.ReplaceAll(l.Text, "_", ""); l.Kind {
	case "NULL_LITERAL":
		return null(nullType)
	case "BOOLEAN":
		return typed(plan.BoolLit(text == "true"))
	case "STRING":
		v = typed(plan.Lit(plan.Text(l.Text), plan.Varchar))
	case "INTEGER":
		n, err := strconv.ParseInt(text, 10, 64)
		if err != nil {
			refuse("the integer %s, which is outside BIGINT", l.Text)
		}
		v = typed(bigint(n))
		if plan.Integer.Holds(plan.Int(n)) && !b.WideIntegers {
			v = typed(plan.Lit(plan.Int(n), plan.Integer))
		}
	case "NUMERIC":
		v = b.fraction(text)
	default:
		refuse("a %s literal", l.Kind)
	}
	v.bare = true
	return v
}

func (b *binder) fraction(text string) value {
	if strings.ContainsAny(text, "eE") || b.FloatFractions {
		f, err := strconv.ParseFloat(text, 64)
		if err != nil {
			refuse("the number %s", text)
		}
		if f == 0 && math.Signbit(f) {
			b.hostOnly("-0.0")
		}
		return typed(plan.Lit(plan.Float(f), plan.Double))
	}
	whole, fraction, _ := strings.Cut(text, ".")
	n, err := strconv.ParseInt(whole+fraction, 10, 64)
	precision := len(strings.TrimPrefix(whole, "-")) + len(fraction)
	if err != nil || precision > 18 {
		refuse("the decimal %s, which has more than 18 digits", text)
	}
	return typed(plan.Lit(plan.Decimal(n, len(fraction)), plan.DecimalOf(precision, len(fraction))))
}

// whole returns a constant whole number.
func (v value) whole(role string) int64 {
	if n := v.expr.Value(); v.constant() && !n.IsNull() && isNumber(v.typ) {
		if isInteger(v.typ) {
			return n.Int()
		}
		if f := n.Float(); f == math.Trunc(f) && math.Abs(f) < 1<<53 {
			return int64(f)
		}
	}
	refuse("%s that is not a constant whole number", role)
	return 0
}

func (b *binder) structOf(names []string, parts []value) value {
	fields := make([]plan.Field, len(parts))
	for i, p := range parts {
		fields[i] = plan.Field{Name: names[i], Type: nestable(p.typ)}
	}
	t := plan.StructOf(fields...)
	v := typed(folded(plan.MakeStruct(Stored(t), exprs(parts)...))).as(t)
	v.parts = parts
	return v
}

func (b *binder) listOf(elem plan.Type, parts []value) value {
	t := plan.ListOf(nestable(elem))
	v := value{expr: plan.Lit(plan.List(), Stored(t)), typ: t, parts: b.castAll(parts, elem)}
	if len(parts) > 0 {
		v.expr = folded(apply(plan.OpList, v.parts...).expr)
	}
	return v
}

func nestable(t plan.Type) plan.Type {
	if t == plan.NoCase {
		refuse("a collation inside a struct or a list")
	}
	return t
}

// member reads a field of a struct, or steps into a variant.
func (b *binder) member(v value, name string) value {
	if v.typ == plan.Variant {
		if name == "" || strings.Contains(name, ".") {
			refuse("the variant member %q", name)
		}
		return value{expr: v.expr, typ: v.typ, path: append(slices.Clip(v.path), name)}
	}
	for _, f := range v.typ.Fields() {
		if sameName(f.Name, name) {
			return typed(plan.GetField(v.expr, f.Name)).as(f.Type)
		}
	}
	refuse("the field %s of a value of type %s", name, v.typ)
	return value{}
}

package gen

import (
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// leaf returns a scalar read from a column: the column itself, a field or a
// variant's member.
func (b *builder) leaf(s scope) *plan.Expr {
	if s.terms != nil {
		return pick(b.choices, s.terms)
	}
	if len(b.outer) > 0 && !s.local && b.chance(10) {
		if outer, ok := b.outerScope(); ok {
			s = outer
		}
	}
	c, _ := b.column(s, anyColumn)
	if c.Type.Kind() == plan.KindList {
		var ok bool
		if c, ok = b.column(s, isScalar); !ok {
			return b.literal(plan.Integer)
		}
	}
	if c.Type == b.db.hazard && b.chance(80) {
		return b.expose(s, plan.Ref(c))
	}
	return b.inside(plan.Ref(c))
}

// packable reports whether a nested value may hold the type: engines drop a collation there, and their own types do not come back.
func packable(t plan.Type) bool { return t != plan.NoCase && !isRanked(t) }

func pairOf(x, y *plan.Expr) *plan.Expr {
	return plan.MakeStruct(plan.StructOf(plan.Field{Name: "x", Type: x.Type()}, plan.Field{Name: "y", Type: y.Type()}), x, y)
}

// plainLeaf is a leaf for a nested value.
func (b *builder) plainLeaf(s scope) *plan.Expr {
	if e := b.leaf(s); packable(e.Type()) {
		return e
	}
	return b.typed(s, plan.Integer)
}

// inside descends through structs and variants to a scalar.
func (b *builder) inside(e *plan.Expr) *plan.Expr {
	switch e.Type().Kind() {
	case plan.KindStruct:
		fields := e.Type().Fields()
		if b.may(recastStruct) {
			fields = b.recast(fields)
			e = plan.Cast(e, plan.StructOf(fields...))
		}
		return b.inside(plan.GetField(e, pick(b.choices, fields).Name))
	case plan.KindVariant:
		t := oneOf(b.choices, plan.BigInt, plan.Double, plan.Double, plan.Varchar)
		if !b.onType(t) || b.chance(65) {
			t = b.db.keyType()
		}
		return b.extract(e, t)
	}
	return e
}

// recast reorders, drops and widens a struct's fields.
func (b *builder) recast(fields []plan.Field) []plan.Field {
	fields = sample(b.choices, fields, max(1, len(fields)-b.below(3)/2))
	for i, f := range fields {
		if f.Type.Kind() == plan.KindInt && b.chance(50) {
			if fields[i].Type = plan.BigInt; b.may(textField) {
				fields[i].Type = plan.Varchar
			}
		}
	}
	return fields
}

func (b *builder) extract(v *plan.Expr, t plan.Type) *plan.Expr {
	return plan.VariantGet(v, oneOf(b.choices, "p", "p", "p", "p", "p", "p", "q", "r.p"), t, !b.may(strictExtraction))
}

// onType reports whether a scalar type's features are on. A nested value comes
// from a column, or from a production that has asked already.
func (b *builder) onType(t plan.Type) bool {
	row := t.Info()
	isOff := func(f plan.Feature) bool { return !b.on(f) }
	return !row.Kind.Scalar() || !slices.ContainsFunc(row.Features, isOff)
}

// find returns an operand that has type t as it stands.
func (b *builder) find(s scope, t plan.Type) (*plan.Expr, bool) {
	if e, ok := pickIf(b.choices, s.terms, func(e *plan.Expr) bool { return e.Type() == t }); ok {
		return e, true
	}
	if c, ok := b.column(s, func(c plan.Column) bool { return c.Type == t }); ok {
		return plan.Ref(c), true
	}
	return nil, false
}

// typed returns an operand of type t: a column, else a leaf that converts, else a literal.
func (b *builder) typed(s scope, t plan.Type) *plan.Expr {
	e, ok := b.find(s, t)
	if ok && (s.terms != nil || !t.Kind().Scalar() || !b.chance(15)) {
		return e
	}
	for range 2 {
		other := b.leaf(s)
		if other.Type() == t {
			return other
		}
		if converts(other.Type(), t) && b.g.levels.on("cast") && (!ok || b.chance(30)) {
			if cast := b.convert(other, t); b.on("fallible") || !cast.Fallible() {
				return cast
			}
		}
	}
	if ok {
		return e
	}
	return b.literal(t)
}

// operand returns a literal or a column of type t.
func (b *builder) operand(s scope, t plan.Type) *plan.Expr {
	if constant := (b.wide || b.aim.closeUp) && s.literals; !constant && b.chance(45) {
		return b.typed(s, t)
	}
	return b.literal(t)
}

// value returns an expression of type t.
func (b *builder) value(s scope, t plan.Type, depth int) *plan.Expr {
	e := b.typed(s, t)
	if depth > 0 && t.Kind().Scalar() && b.chance((100-b.plain)/2) {
		if wrapped := b.wrap(s, e, depth); wrapped.Type() == t {
			return wrapped
		}
	}
	return e
}

// term returns a scalar expression of any type, most often a leaf.
func (b *builder) term(s scope, depth int) *plan.Expr {
	if s.terms == nil && len(b.seen) > 0 && b.chance(15) {
		if e := pick(b.choices, b.seen); e.Free().SubsetOf(plan.SetOf(s.cols...)) {
			return e
		}
	}
	if depth > 0 && s.terms == nil && b.wrapping == 0 && b.widely(12) {
		return b.tower(s, nil)
	}
	e := b.leaf(s)
	if depth > 0 && b.widely(50) {
		depth++
	}
	for ; depth > 0 && b.chance(100-b.plain) && (s.terms == nil || b.chance(30)); depth-- {
		e = b.wrap(s, e, depth)
	}
	if e.Op() != plan.OpColumn && e.Op() != plan.OpCase && !e.HasSubquery() && !e.Free().Empty() {
		b.seen = append(b.seen, e)
	}
	return e
}

// computed returns an item for a select list.
func (b *builder) computed(s scope) *plan.Expr {
	switch n := b.below(100); {
	case n < 30 && b.db.hazard != "":
		return b.leaf(s)
	case n < 42 && b.db.hazard != "":
		return plan.Call(oneOf(b.choices, plan.OpIsNull, plan.OpIsNotNull), b.leaf(s))
	case n < 55:
		return b.wrap(s, b.term(s, 1), 2)
	case n < 85:
		return b.predicate(s, 2)
	case n < 91:
		return b.literal(b.leaf(s).Type())
	case n < 94 && b.on("struct"):
		return pairOf(b.plainLeaf(s), b.plainLeaf(s))
	}
	return b.term(s, 1)
}

// literal returns one of the pool's values, or rarely NULL.
func (b *builder) literal(t plan.Type) *plan.Expr {
	if precision, scale := t.Digits(); scale > 12 || precision > 0 && precision-scale < 2 {
		return plan.Lit(plan.Decimal(0, scale), t)
	}
	if e, ok := b.repeatedLiteral(t); ok {
		return e
	}
	e := plan.Lit(b.db.pool.nullable(b.choices, t, 4), t)
	if b.wide {
		b.literals = append(b.literals, e)
	}
	return e
}

// bound returns a literal to compare with: also a neighbour of the data, or far outside it.
func (b *builder) bound(t plan.Type) *plan.Expr {
	if b.mayMix(30) && b.g.related(b.db.theme, t) {
		return b.engineCast(b.literal(b.db.theme), t)
	}
	if !b.chance(25) {
		return b.literal(t)
	}
	switch t.Kind() {
	case plan.KindInt:
		if b.chance(20) {
			return plan.Lit(edgeInt(b.choices, t), t)
		}
		return plan.Lit(plan.Int(pick(b.choices, b.db.pool.ints)+oneOf[int64](b.choices, 1, -1)), t)
	case plan.KindDouble:
		return plan.Lit(plan.Float(float64(pick(b.choices, b.db.pool.ints))+oneOf(b.choices, 0.25, -0.25, 0.5, 0)), t)
	case plan.KindDate:
		return plan.Lit(plan.Days(pick(b.choices, edgeDays)), t)
	case plan.KindText:
		return plan.Lit(pick(b.choices, slices.Concat(digitTexts[:3], caseTexts)), t)
	}
	return b.literal(t)
}

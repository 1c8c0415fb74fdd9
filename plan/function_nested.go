package plan

import (
	"math"
	"slices"
	"strings"
)

// Casts, structs, lists and variants.
const (
	OpCast          Op = "cast"
	OpTryCast       Op = "try_cast"
	OpStruct        Op = "struct"
	OpField         Op = "field"
	OpList          Op = "list"
	OpVariantGet    Op = "variant_get"
	OpTryVariantGet Op = "try_variant_get"
)

var nestedFunctions = []*Function{
	{Op: OpCast, Strict: true, infer: castType, apply: applyCast,
		fails: func(e *Expr) bool { return castFails(firstType(e), e.typ) }},
	{Op: OpTryCast, Strict: true, MakesNull: true, infer: castType, apply: orNull(applyCast)},
	{Op: OpStruct, NeverNull: true,
		infer: func(e *Expr) (Type, bool) {
			return e.typ, len(e.args) > 0 &&
				slices.EqualFunc(e.args, e.typ.Fields(), func(a *Expr, f Field) bool { return a.typ == f.Type })
		},
		apply: func(e *Expr, a []Value) (Value, error) {
			return Struct(fieldNames(e.typ.Fields()), slices.Clone(a)), nil
		}},
	{Op: OpField, Strict: true, MakesNull: true, KeySafe: true,
		infer: func(e *Expr) (Type, bool) {
			t, ok := fieldType(firstType(e).Fields(), e.name)
			return t, ok && len(e.args) == 1
		},
		apply: func(e *Expr, a []Value) (Value, error) { return a[0].Member(e.name), nil }},
	{Op: OpList, NeverNull: true,
		infer: func(e *Expr) (Type, bool) { return ListOf(firstType(e)), allOf(e.args, firstType(e), 1, math.MaxInt) },
		apply: pure(func(a []Value) Value { return List(slices.Clone(a)...) })},
	{Op: OpVariantGet, Strict: true, MakesNull: true, infer: extractionType, fails: always, apply: applyVariantGet},
	{Op: OpTryVariantGet, Strict: true, MakesNull: true, infer: extractionType, apply: orNull(applyVariantGet)},
}

func fieldNames(fields []Field) []string {
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = f.Name
	}
	return names
}

func fieldType(fields []Field, name string) (Type, bool) {
	for _, f := range fields {
		if f.Name == name {
			return f.Type, true
		}
	}
	return "", false
}

func extractionType(e *Expr) (Type, bool) {
	return e.typ, allOf(e.args, Variant, 1, 1) && e.typ.Kind().Scalar() && e.typ.check() == nil
}

func applyVariantGet(e *Expr, a []Value) (Value, error) {
	v := a[0].Unwrap()
	if e.name != "" {
		for step := range strings.SplitSeq(e.name, ".") {
			v = v.Member(step)
		}
	}
	return Convert(v, e.typ)
}

package plan

import (
	"math"
	"slices"
)

// Three-valued logic, comparisons and conditionals.
const (
	OpAnd           Op = "and" // two or more arguments, in no promised order
	OpOr            Op = "or"
	OpNot           Op = "not"
	OpEq            Op = "="
	OpNe            Op = "<>"
	OpLt            Op = "<"
	OpLe            Op = "<="
	OpGt            Op = ">"
	OpGe            Op = ">="
	OpIsDistinct    Op = "is_distinct"
	OpIsNotDistinct Op = "is_not_distinct"
	OpIsNull        Op = "is_null"
	OpIsNotNull     Op = "is_not_null"
	OpIsTrue        Op = "is_true"
	OpIsNotTrue     Op = "is_not_true"
	OpIsFalse       Op = "is_false"
	OpIsNotFalse    Op = "is_not_false"
	OpIn            Op = "in"          // x, item, item..
	OpBetween       Op = "between"     // x, low, high
	OpCase          Op = "case"        // when, then, [when, then..] else; lazy
	OpSimpleCase    Op = "simple_case" // x, when, then, [when, then..] else; lazy
	OpCoalesce      Op = "coalesce"    // lazy
	OpNullIf        Op = "nullif"
)

var logicFunctions = []*Function{
	connective(OpAnd, false),
	connective(OpOr, true),
	{Op: OpNot, Params: []Type{Boolean}, Result: Boolean, Strict: true, KeySafe: true, SQL: "NOT {0}",
		apply: pure(func(a []Value) Value { return Bool(a[0].IsFalse()) })},
	comparison(OpEq, func(c int) bool { return c == 0 }),
	comparison(OpNe, func(c int) bool { return c != 0 }),
	comparison(OpLt, func(c int) bool { return c < 0 }),
	comparison(OpLe, func(c int) bool { return c <= 0 }),
	comparison(OpGt, func(c int) bool { return c > 0 }),
	comparison(OpGe, func(c int) bool { return c >= 0 }),
	distinctness(OpIsDistinct, "{0} IS DISTINCT FROM {1}", true),
	distinctness(OpIsNotDistinct, "{0} IS NOT DISTINCT FROM {1}", false),
	nullTest(OpIsNull, "{0} IS NULL", true),
	nullTest(OpIsNotNull, "{0} IS NOT NULL", false),
	truthTest(OpIsTrue, "{0} IS TRUE", Value.IsTrue, true),
	truthTest(OpIsNotTrue, "{0} IS NOT TRUE", Value.IsTrue, false),
	truthTest(OpIsFalse, "{0} IS FALSE", Value.IsFalse, true),
	truthTest(OpIsNotFalse, "{0} IS NOT FALSE", Value.IsFalse, false),
	{Op: OpIn, KeySafe: true, infer: compares(2, math.MaxInt), apply: applyIn},
	{Op: OpBetween, KeySafe: true, SQL: "{0} BETWEEN {1} AND {2}", infer: compares(3, 3), apply: applyBetween},
	{Op: OpCase, KeySafe: true, apply: applyCase,
		infer: func(e *Expr) (Type, bool) { return branchType(e.args, Boolean) }},
	{Op: OpSimpleCase, KeySafe: true, apply: applySimpleCase, infer: func(e *Expr) (Type, bool) {
		if len(e.args) == 0 || !firstType(e).Comparable() {
			return "", false
		}
		return branchType(e.args[1:], firstType(e))
	}},
	{Op: OpCoalesce, KeySafe: true,
		infer: func(e *Expr) (Type, bool) { return firstType(e), allOf(e.args, firstType(e), 2, math.MaxInt) },
		apply: pure(func(a []Value) Value {
			return a[max(0, slices.IndexFunc(a, func(v Value) bool { return !v.IsNull() }))]
		})},
	{Op: OpNullIf, MakesNull: true, KeySafe: true, SQL: "nullif({0}, {1})",
		infer: func(e *Expr) (Type, bool) { _, ok := compares(2, 2)(e); return firstType(e), ok },
		apply: func(e *Expr, a []Value) (Value, error) {
			if e.typ.Compare(a[0], a[1]) == 0 {
				return Null(), nil
			}
			return a[0], nil
		}},
}

func compares(least, most int) func(*Expr) (Type, bool) {
	return func(e *Expr) (Type, bool) {
		return Boolean, allOf(e.args, firstType(e), least, most) && firstType(e).Comparable()
	}
}

// connective is AND or OR: one argument equal to decisive settles the result.
func connective(op Op, decisive bool) *Function {
	return &Function{Op: op, KeySafe: true,
		infer: func(e *Expr) (Type, bool) { return Boolean, allOf(e.args, Boolean, 2, math.MaxInt) },
		apply: pure(func(a []Value) Value {
			result := Bool(!decisive)
			for _, v := range a {
				if v.IsNull() {
					result = Null()
				} else if v.IsTrue() == decisive {
					return v
				}
			}
			return result
		})}
}

func comparison(op Op, holds func(order int) bool) *Function {
	return &Function{Op: op, Strict: true, KeySafe: true, SQL: "{0} " + string(op) + " {1}", infer: compares(2, 2),
		apply: func(e *Expr, a []Value) (Value, error) { return Bool(holds(e.args[0].typ.Compare(a[0], a[1]))), nil }}
}

func distinctness(op Op, sql string, want bool) *Function {
	return &Function{Op: op, NeverNull: true, KeySafe: true, SQL: sql, infer: compares(2, 2),
		apply: func(e *Expr, a []Value) (Value, error) {
			return Bool((e.args[0].typ.Compare(a[0], a[1]) != 0) == want), nil
		}}
}

func nullTest(op Op, sql string, want bool) *Function {
	return &Function{Op: op, NeverNull: true, KeySafe: true, SQL: sql,
		infer: func(e *Expr) (Type, bool) { return Boolean, len(e.args) == 1 },
		apply: pure(func(a []Value) Value { return Bool(a[0].IsNull() == want) })}
}

func truthTest(op Op, sql string, test func(Value) bool, want bool) *Function {
	return &Function{Op: op, Params: []Type{Boolean}, Result: Boolean, NeverNull: true, KeySafe: true, SQL: sql,
		apply: pure(func(a []Value) Value { return Bool(test(a[0]) == want) })}
}

func applyIn(e *Expr, a []Value) (Value, error) {
	result := Bool(false)
	for _, item := range a[1:] {
		if a[0].IsNull() || item.IsNull() {
			result = Null()
		} else if e.args[0].typ.Compare(a[0], item) == 0 {
			return Bool(true), nil
		}
	}
	return result, nil
}

func applyBetween(e *Expr, a []Value) (Value, error) {
	t, x, low, high := e.args[0].typ, a[0], a[1], a[2]
	switch {
	case x.IsNull():
		return Null(), nil
	case !low.IsNull() && t.Compare(x, low) < 0, !high.IsNull() && t.Compare(x, high) > 0:
		return Bool(false), nil
	case low.IsNull() || high.IsNull():
		return Null(), nil
	}
	return Bool(true), nil
}

// branchType checks when, then, [when, then..] else.
func branchType(args []*Expr, when Type) (Type, bool) {
	if len(args) < 3 || len(args)%2 == 0 {
		return "", false
	}
	result := args[len(args)-1].typ
	for i := 0; i+1 < len(args); i += 2 {
		if args[i].typ != when || args[i+1].typ != result {
			return "", false
		}
	}
	return result, true
}

func applyCase(_ *Expr, a []Value) (Value, error) {
	for i := 0; i+1 < len(a); i += 2 {
		if a[i].IsTrue() {
			return a[i+1], nil
		}
	}
	return a[len(a)-1], nil
}

func applySimpleCase(e *Expr, a []Value) (Value, error) {
	for i := 1; i+1 < len(a) && !a[0].IsNull(); i += 2 {
		if e.args[0].typ.Compare(a[0], a[i]) == 0 {
			return a[i+1], nil
		}
	}
	return a[len(a)-1], nil
}

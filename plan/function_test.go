package plan_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/planfuzz/planfuzz/plan"
)

// tuples calls visit with each way to pick one element from every list.
func tuples[T any](lists [][]T, picked []T, visit func([]T)) {
	if len(lists) == 0 {
		visit(picked)
		return
	}
	for _, v := range lists[0] {
		tuples(lists[1:], append(picked, v), visit)
	}
}

// sampleCalls returns well-typed calls of op on columns 1, 2, ..
func sampleCalls(op plan.Op) (calls []*plan.Expr) {
	add := func(e *plan.Expr) {
		if e.Err() == nil && e.Op() == op {
			calls = append(calls, e)
		}
	}
	for arity := 0; arity <= 4 && (arity < 3 || len(calls) == 0); arity++ {
		tuples(slices.Repeat([][]plan.Type{sampleTypes}, arity), nil, func(types []plan.Type) {
			args := make([]*plan.Expr, arity)
			for i, t := range types {
				args[i] = plan.Ref(plan.Column{ID: plan.ColumnID(i + 1), Name: string(t), Type: t})
			}
			add(plan.Call(op, args...))
			switch arity {
			case 1:
				add(plan.GetField(args[0], "x"))
				for _, t := range sampleTypes {
					add(plan.Cast(args[0], t))
					add(plan.TryCast(args[0], t))
					add(plan.VariantGet(args[0], "x", t, false))
					add(plan.VariantGet(args[0], "", t, true))
				}
			case 2:
				add(plan.MakeStruct(pair, args...))
			}
		})
	}
	return calls
}

// Rules rely on what a function's row claims, so each claim is tried on every
// combination of sample values. A new row is covered without a new test.
func TestFunctionsKeepTheirClaims(t *testing.T) {
	for _, f := range plan.Functions() {
		t.Run(string(f.Op), func(t *testing.T) {
			if plan.Lookup(f.Op) != f {
				t.Fatal("two rows have this name")
			}
			calls := sampleCalls(f.Op)
			if len(calls) == 0 {
				t.Fatal("no call is well typed")
			}
			defined := f.Volatile
			for _, e := range calls {
				var lists [][]plan.Value
				for _, a := range e.Args() {
					lists = append(lists, samples(a.Type()))
				}
				byKey := map[string]plan.Value{}
				tuples(lists, nil, func(args []plan.Value) { defined = checkCall(t, e, args, byKey) || defined })
			}
			if !defined {
				t.Error("it has no meaning")
			}
		})
	}
}

// checkCall reports whether the call gave a value. byKey holds earlier results by equal arguments.
func checkCall(t *testing.T, e *plan.Expr, args []plan.Value, byKey map[string]plan.Value) bool {
	v, err := e.Apply(args)
	if err != nil {
		if !e.Fallible() && !errors.Is(err, plan.ErrUndefined) {
			t.Errorf("%s is total, but fails on %v: %v", e, args, err)
		}
		return false
	}
	var null, notNull plan.ColumnSet
	var key []byte
	for i, a := range e.Args() {
		if key = plan.AppendKey(key, a.Type().Fold(args[i])); args[i].IsNull() {
			null = null.With(a.Column().ID)
		} else {
			notNull = notNull.With(a.Column().ID)
		}
	}
	earlier, seen := byKey[string(key)]
	byKey[string(key)] = v
	for claim, broken := range map[string]bool{
		"its type":          !e.Type().Holds(v),
		"NotNull":           e.NotNull(notNull) && v.IsNull(),
		"StrictIn":          e.StrictIn(null) && !v.IsNull(),
		"Rejects":           e.Rejects(null) && v.IsTrue(),
		"Rejects under NOT": e.Type() == plan.Boolean && plan.Call(plan.OpNot, e).Rejects(null) && v.IsFalse(),
		"KeySafe":           e.KeySafe() && seen && e.Type().Compare(v, earlier) != 0,
	} {
		if broken {
			t.Errorf("%s on %v is %s, against %s", e, args, v, claim)
		}
	}
	return true
}

func TestFunctionValues(t *testing.T) {
	text := func(s string) *plan.Expr { return plan.Lit(plan.Text(s), plan.Varchar) }
	double := func(f float64) *plan.Expr { return plan.Lit(plan.Float(f), plan.Double) }
	decimal := func(n int64, scale int) *plan.Expr { return plan.Lit(plan.Decimal(n, scale), plan.DecimalOf(5, scale)) }
	big := func(n int64) *plan.Expr { return plan.Lit(plan.Int(n), plan.BigInt) }
	null, unknown := plan.Lit(plan.Null(), plan.Integer), plan.Lit(plan.Null(), plan.Boolean)
	for _, test := range []struct {
		e    *plan.Expr
		want string
	}{
		{plan.And(unknown, plan.BoolLit(false)), "false"},
		{plan.Or(unknown, plan.BoolLit(false)), "NULL"},
		{plan.Call(plan.OpIn, integer(1), integer(2), null), "NULL"},
		{plan.Call(plan.OpIn, integer(1), null, integer(1)), "true"},
		{plan.Call(plan.OpBetween, integer(1), integer(2), null), "false"},
		{plan.Call(plan.OpIsNotDistinct, null, null), "true"},
		{plan.Call(plan.OpSimpleCase, null, null, integer(1), integer(2)), "2"},
		{plan.Call(plan.OpGt, double(math.NaN()), double(math.Inf(1))), "true"},
		{eq(plan.Lit(plan.Text("a"), plan.NoCase), plan.Lit(plan.Text("A"), plan.NoCase)), "true"},
		{plan.Call(plan.OpAdd, integer(math.MaxInt32), integer(1)), "integer overflow"},
		{plan.Call(plan.OpNeg, big(math.MinInt64)), "integer overflow"},
		{plan.Call(plan.OpAdd, decimal(15, 1), decimal(25, 2)), "1.75"},
		{plan.Call(plan.OpMul, decimal(15, 1), decimal(-25, 2)), "-0.375"},
		{plan.Call(plan.OpDiv, integer(-7), integer(2)), "-3"},
		{plan.Call(plan.OpMod, integer(-7), integer(2)), "-1"},
		{plan.Call(plan.OpDiv, integer(1), integer(0)), "division by zero"},
		{plan.Call(plan.OpLike, text("abcbd"), text("_%b_")), "true"},
		{plan.Call(plan.OpLike, text("abc"), text("%b")), "false"},
		{plan.Call("substring", text("héllo"), big(2), big(9)), "'éllo'"},
		{plan.Cast(double(2.5), plan.Integer), "2"},
		{plan.Cast(decimal(-25, 1), plan.Integer), "-3"},
		{plan.Cast(decimal(9995, 3), plan.DecimalOf(3, 2)), "cannot cast 9.995 to DECIMAL(3,2)"},
		{plan.Cast(plan.Lit(minusZero, plan.Double), plan.Varchar), "'-0.0'"},
		{plan.Cast(plan.Lit(plan.Micros(-1), plan.Timestamp), plan.Date), "1969-12-31"},
		{plan.Cast(text("x"), plan.Integer), "cannot cast 'x' to INTEGER"},
		{plan.TryCast(text("x"), plan.Integer), "NULL"},
		{plan.TryCast(text("1e3"), plan.Integer), "reading '1e3' as INTEGER: " + plan.ErrUndefined.Error()},
	} {
		var args []plan.Value
		for _, a := range test.e.Args() {
			args = append(args, a.Value())
		}
		v, err := test.e.Apply(args)
		got := v.String()
		if err = errors.Join(test.e.Err(), err); err != nil {
			got = err.Error()
		}
		if got != test.want {
			t.Errorf("%s is %s, want %s", test.e, got, test.want)
		}
	}
}

//go:build cgo

package eval_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/plan/sqltext"
)

var (
	money = plan.DecimalOf(6, 2)
	tenth = plan.DecimalOf(4, 1)
)

func valuesOf[T any](f func(T) plan.Value, items ...T) []plan.Value {
	values := []plan.Value{plan.Null()}
	for _, item := range items {
		values = append(values, f(item))
	}
	return values
}

func decimals(scale int) func(int64) plan.Value {
	return func(n int64) plan.Value { return plan.Decimal(n, scale) }
}

var scalarTypes = []plan.Type{plan.Boolean, plan.SmallInt, plan.Integer, plan.BigInt, plan.Double, money, tenth, plan.Varchar, plan.NoCase, plan.Date, plan.Timestamp}

var boundaries = map[plan.Type][]plan.Value{
	plan.Boolean:  valuesOf(plan.Bool, true, false),
	plan.SmallInt: valuesOf(plan.Int, 0, -1, 2, math.MinInt16, math.MaxInt16),
	plan.Integer:  valuesOf(plan.Int, 0, -1, 7, -1000, math.MinInt32, math.MaxInt32),
	plan.BigInt:   valuesOf(plan.Int, 0, 1, -1, 3, 1<<53+1, math.MinInt64, math.MaxInt64),
	plan.Double: valuesOf(plan.Float, 0, math.Copysign(0, -1), 0.5, 1.5, -2.5, 0.125, 1.005, 0.25, 1e-5, 999.95, 32767.5, -32768.5,
		2147483647.25, 1e15, 1e16, 1<<63, -1<<63, 1e308, math.Inf(1), math.Inf(-1), math.NaN()),
	money: valuesOf(decimals(2), 0, 50, -50, 250, -125, 5, 99995, 999999, -999999),
	tenth: valuesOf(decimals(1), 0, 15, -25, 9999),
	plan.Varchar: valuesOf(plan.Text, "", " ", "a", "A", "ab", "a%", "_", "%b", `\`, "é", "ß", "İ", "日本", "'", "0", "-0", "007", "-1", "1.25", "-0.05",
		"32768", "99999999999999999999", "true", "false", "TRUE", "2024-02-29", "2023-02-29", "2024-02-29 23:59:59"),
	plan.NoCase:    valuesOf(plan.Text, "", "a", "A", "B", "_", "é", "É"),
	plan.Date:      valuesOf(plan.Days, 0, -1, 19782, -135140, 2932896),
	plan.Timestamp: valuesOf(plan.Micros, 0, -1, 1, 1_500_000, 1709251199_999999, -86400_000_000),
}

// combinations returns every row of boundary values for the types.
func combinations(types []plan.Type) []plan.Row {
	rows := []plan.Row{{}}
	for _, t := range types {
		var longer []plan.Row
		for _, row := range rows {
			for _, v := range boundaries[t] {
				longer = append(longer, append(slices.Clip(row), v))
			}
		}
		rows = longer
	}
	return rows
}

// callOn returns a case that computes a call beside its arguments, which come from a table.
func callOn(types []plan.Type, rows []plan.Row, call func(args ...*plan.Expr) *plan.Expr) (*plan.Case, *plan.Expr) {
	table := &plan.Table{Name: "t", Rows: rows}
	for i, t := range types {
		table.Columns = append(table.Columns, plan.TableColumn{Name: string(rune('a' + i)), Type: t})
	}
	var ids plan.IDs
	scan := ids.Scan(table)
	var args []*plan.Expr
	for _, c := range scan.Cols {
		args = append(args, plan.Ref(c))
	}
	e := call(args...)
	items := append(plan.Pass(scan.Cols...), plan.Item{Col: ids.Column("result", e.Type()), Expr: e})
	return &plan.Case{Tables: []*plan.Table{table}, Query: &plan.Project{Input: scan, Items: items}}, e
}

// checkCall compares a call on all boundary values, and reports whether it takes the types.
func checkCall(t *testing.T, r reference, types []plan.Type, call func(args ...*plan.Expr) *plan.Expr) bool {
	c, e := callOn(types, nil, call)
	if e.Err() != nil || sqltext.DuckDB().Check(c) != nil {
		return false
	}
	var good, failing []plan.Row
	want := map[string]plan.Value{}
	for _, row := range combinations(types) {
		if v, err := e.Apply(row); err == nil {
			good, want[plan.List(row...).String()] = append(good, row), v
		} else if !errors.Is(err, plan.ErrUndefined) {
			failing = append(failing, row)
		}
	}
	c, _ = callOn(types, good, call)
	_, rows, failure := r.run(c)
	if failure != nil || len(rows) != len(good) {
		t.Errorf("%s on %v: DuckDB gives %d of %d rows: %v", e, types, len(rows), len(good), failure)
	}
	for _, row := range rows {
		args, got := plan.List(row[:len(types)]...).String(), row[len(types)]
		if !slices.Equal(plan.AppendKey(nil, got), plan.AppendKey(nil, want[args])) {
			t.Errorf("%s on %v %s: DuckDB gives %s, the evaluator %s", e, types, args, got, want[args])
		}
	}
	if len(failing) > 0 && !e.Fallible() {
		t.Errorf("%s on %v fails on %v, but is not fallible", e, types, failing[0])
	}
	checkFailures(t, r, types, failing, call)
	return true
}

// checkFailures needs one query only: DuckDB's TRY turns each error into NULL.
func checkFailures(t *testing.T, r reference, types []plan.Type, failing []plan.Row, call func(args ...*plan.Expr) *plan.Expr) {
	if len(failing) == 0 {
		return
	}
	c, e := callOn(types, failing, call)
	if _, _, failure := r.run(c); failure == nil || failure.Kind != engine.Failed {
		t.Errorf("%s on %v: DuckDB raises no error: %v", e, types, failure)
	}
	c, _ = callOn(types, failing, func(args ...*plan.Expr) *plan.Expr { return plan.Native("try", e.Type(), call(args...)) })
	_, rows, failure := r.run(c)
	if failure != nil {
		t.Errorf("try(%s) on %v: %v", e, types, failure)
	}
	for _, row := range rows {
		if !row[len(types)].IsNull() {
			t.Errorf("%s on %v: the evaluator fails, and DuckDB gives %v", e, types, row)
		}
	}
}

func TestFunctionsAgreeWithDuckDBOnBoundaryValues(t *testing.T) {
	r := newReference(t)
	// These take more than arguments. Generated cases cover them, and casts have their own test.
	elsewhere := []plan.Op{plan.OpRandom, plan.OpCast, plan.OpTryCast, plan.OpStruct, plan.OpField, plan.OpVariantGet, plan.OpTryVariantGet}
	for _, f := range plan.Functions() {
		if slices.Contains(elsewhere, f.Op) {
			continue
		}
		signatures := [][]plan.Type{f.Params}
		if f.Params == nil {
			signatures = [][]plan.Type{{money, tenth}, slices.Repeat([]plan.Type{plan.Boolean}, 3), slices.Repeat([]plan.Type{plan.Boolean}, 4),
				slices.Repeat([]plan.Type{plan.NoCase}, 3)}
			for _, t := range scalarTypes {
				signatures = append(signatures, []plan.Type{t}, []plan.Type{t, t})
			}
		}
		checked := false
		for _, types := range signatures {
			checked = checkCall(t, r, types, func(args ...*plan.Expr) *plan.Expr { return plan.Call(f.Op, args...) }) || checked
		}
		if !checked {
			t.Errorf("no signature of %s was checked", f.Op)
		}
	}
}

func TestCastsAgreeWithDuckDBOnBoundaryValues(t *testing.T) {
	r := newReference(t)
	checked := 0
	for _, from := range scalarTypes {
		for _, to := range scalarTypes {
			for _, cast := range []func(*plan.Expr, plan.Type) *plan.Expr{plan.Cast, plan.TryCast} {
				if checkCall(t, r, []plan.Type{from}, func(args ...*plan.Expr) *plan.Expr { return cast(args[0], to) }) {
					checked++
				}
			}
		}
	}
	if checked < 150 {
		t.Errorf("only %d casts were checked", checked)
	}
}

package plan_test

import (
	"math"

	"github.com/planfuzz/planfuzz/plan"
)

// fixture builds plans over t(a INTEGER PRIMARY KEY, b INTEGER).
type fixture struct {
	plan.IDs
	table *plan.Table
}

func newFixture() *fixture {
	return &fixture{table: &plan.Table{
		Name:    "t",
		Columns: []plan.TableColumn{{Name: "a", Type: plan.Integer, NotNull: true}, {Name: "b", Type: plan.Integer}},
		Keys:    []plan.Key{{Columns: []string{"a"}, Source: plan.PrimaryKey}},
		Rows:    []plan.Row{{plan.Int(1), plan.Null()}, {plan.Int(2), plan.Int(2)}},
	}}
}

func (f *fixture) scan() (s *plan.Scan, a, b *plan.Expr) {
	s = f.Scan(f.table)
	return s, plan.Ref(s.Cols[0]), plan.Ref(s.Cols[1])
}

func (f *fixture) item(e *plan.Expr) plan.Item {
	return plan.Item{Col: f.Column("x", e.Type()), Expr: e}
}

func (f *fixture) query(root plan.Node) *plan.Case {
	return &plan.Case{Tables: []*plan.Table{f.table}, Query: root}
}

func integer(n int64) *plan.Expr { return plan.Lit(plan.Int(n), plan.Integer) }

func eq(a, b *plan.Expr) *plan.Expr { return plan.Call(plan.OpEq, a, b) }

var (
	pair        = plan.StructOf(plan.Field{Name: "x", Type: plan.Double}, plan.Field{Name: `y, "z"`, Type: plan.Integer})
	minusZero   = plan.Float(math.Copysign(0, -1))
	sampleTypes = []plan.Type{
		plan.Boolean, plan.SmallInt, plan.Integer, plan.BigInt, plan.Double, plan.DecimalOf(3, 2), plan.DecimalOf(5, 0),
		plan.DecimalOf(12, 1), plan.Varchar, plan.NoCase, plan.Date, plan.Timestamp, pair, plan.ListOf(plan.Integer), plan.Variant,
	}
)

// samples returns NULL, the edges of a type, and values that are equal but not identical.
func samples(t plan.Type) []plan.Value {
	values := plan.Row{plan.Null()}
	switch t.Kind() {
	case plan.KindBool:
		return append(values, plan.Bool(false), plan.Bool(true))
	case plan.KindInt:
		least, greatest := t.Range()
		return append(values, plan.Int(0), plan.Int(-1), plan.Int(2), plan.Int(least), plan.Int(greatest))
	case plan.KindDouble:
		return append(values, plan.Float(0), minusZero, plan.Float(-2.5), plan.Float(math.NaN()), plan.Float(math.Inf(1)))
	case plan.KindDecimal:
		precision, scale := t.Digits()
		return append(values, plan.Decimal(0, scale), plan.Decimal(-25, scale), plan.Decimal(int64(math.Pow10(precision))-1, scale))
	case plan.KindText:
		return append(values, plan.Text(""), plan.Text("a"), plan.Text("A"), plan.Text("12"), plan.Text("é%"))
	case plan.KindDate:
		return append(values, plan.Days(-1), plan.Days(18262))
	case plan.KindTimestamp:
		return append(values, plan.Micros(-1), plan.Micros(0))
	case plan.KindList:
		return append(values, plan.List(), plan.List(plan.Int(1), plan.Null()))
	case plan.KindStruct:
		names := []string{"x", `y, "z"`}
		return append(values, plan.Struct(names, plan.Row{plan.Float(0), plan.Null()}), plan.Struct(names, plan.Row{minusZero, plan.Null()}))
	}
	return append(values, plan.Wrap(plan.Int(1)), plan.Wrap(plan.Text("a")), plan.Wrap(plan.Struct([]string{"x"}, plan.Row{plan.Float(2.5)})))
}

package scan

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/planfuzz/planfuzz/plan"
)

var (
	innerType = plan.StructOf(plan.Field{Name: "y", Type: plan.Varchar}, plan.Field{Name: "x", Type: plan.Double})
	outerType = plan.StructOf(plan.Field{Name: "n", Type: plan.Integer}, plan.Field{Name: "in", Type: innerType})

	scalarTypes = []plan.Type{plan.Boolean, plan.SmallInt, plan.Integer, plan.BigInt, plan.Double, plan.DecimalOf(4, 1),
		plan.DecimalOf(18, 2), plan.DecimalOf(38, 2), plan.Varchar, plan.NoCase, plan.Date, plan.Timestamp}
	nestedTypes = []plan.Type{outerType, plan.ListOf(plan.Integer), plan.ListOf(innerType), plan.Variant, plan.Variant, plan.Variant,
		plan.StructOf(plan.Field{Name: "v", Type: plan.Variant}), plan.ListOf(plan.Variant)}
	memberNames = []string{"q", "p", "r"}
)

func pick[T any](r *rand.Rand, items ...T) T { return items[r.IntN(len(items))] }

func randomValue(r *rand.Rand, t plan.Type) plan.Value {
	if r.IntN(4) == 0 {
		return plan.Null()
	}
	n := r.Int64N(600) - 300
	var names []string
	var items []plan.Value
	switch t.Kind() {
	case plan.KindBool:
		return plan.Bool(n > 0)
	case plan.KindInt:
		least, greatest := t.Range()
		return plan.Int(pick(r, n, n, least, greatest))
	case plan.KindDouble:
		return plan.Float(pick(r, float64(n)/4, float64(n), 0, math.Copysign(0, -1), math.NaN(), math.Inf(1), math.Inf(-1)))
	case plan.KindDecimal:
		_, scale := t.Digits()
		return plan.Decimal(n, scale)
	case plan.KindText:
		return plan.Text(pick(r, "", "a", "B", "ab", "é", "100", "2"))
	case plan.KindDate:
		return plan.Days(n)
	case plan.KindTimestamp:
		return plan.Micros(n * 1e9)
	case plan.KindVariant:
		return plan.Wrap(randomDocument(r, 2))
	case plan.KindList:
		for range r.IntN(3) {
			items = append(items, randomValue(r, t.Elem()))
		}
		return plan.List(items...)
	}
	for _, f := range t.Fields() {
		names, items = append(names, f.Name), append(items, randomValue(r, f.Type))
	}
	return plan.Struct(names, items)
}

func randomDocument(r *rand.Rand, depth int) plan.Value {
	if r.IntN(5) >= 2*depth {
		return randomValue(r, pick(r, plan.Integer, plan.ListOf(plan.Integer), pick(r, scalarTypes...)))
	}
	var names []string
	var items []plan.Value
	for _, name := range memberNames {
		if r.IntN(3) > 0 {
			names, items = append(names, name), append(items, randomDocument(r, depth-1))
		}
	}
	return plan.Struct(names, items)
}

// randomTable returns a table of one file, whose first column c has type typ.
func randomTable(t testing.TB, r *rand.Rand, typ plan.Type) *plan.Table {
	f := plan.File{Columns: []plan.Field{{Name: "c", Type: typ}, {Name: "other", Type: outerType}}, RowGroup: r.IntN(4)}
	for range r.IntN(7) {
		f.Rows = append(f.Rows, plan.Row{randomValue(r, typ), randomValue(r, outerType)})
	}
	for _, member := range memberNames[:r.IntN(3)] {
		f.Shredded = append(f.Shredded, plan.Shredding{Column: "c", Member: member, Type: pick(r, plan.Integer, pick(r, scalarTypes...))})
	}
	return tableOf(t, f)
}

func tableOf(t testing.TB, f plan.File) *plan.Table {
	t.Helper()
	table := &plan.Table{Name: "t"}
	for _, c := range f.Columns {
		table.Columns = append(table.Columns, plan.TableColumn{Name: c.Name, Type: c.Type})
	}
	table, err := table.WithFiles(f)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

// scanOf reads one stored column from every row, after edit has had its say.
func scanOf(table *plan.Table, s plan.Stored, edit func(*plan.FileRead)) *plan.FileScan {
	read := plan.FileRead{Keep: plan.BoolLit(true), Filter: plan.BoolLit(true)}
	read.Items = []*plan.Expr{read.Ref(s)}
	if edit != nil {
		edit(&read)
	}
	col := plan.Column{ID: 1, Name: "c", Type: read.Items[0].Type()}
	return &plan.FileScan{Table: table, Cols: []plan.Column{col}, Reads: []plan.FileRead{read}}
}

func firstColumn(table *plan.Table, members ...string) plan.Stored {
	return plan.Stored{Path: []string{table.Columns[0].Name}, Type: table.Columns[0].Type, Members: members}
}

// read returns the values of a scan's only column.
func read(t testing.TB, store *Store, n *plan.FileScan) ([]plan.Value, Stats) {
	t.Helper()
	if err := plan.ValidateQuery(n); err != nil {
		t.Fatal(err)
	}
	resolved, stats, err := Resolve(n, store)
	if err != nil {
		t.Fatalf("%v\n%+v", err, n.Table.Files)
	}
	var values []plan.Value
	for _, row := range resolved.(*plan.Values).Rows {
		values = append(values, row[0].Value())
	}
	return values, stats
}

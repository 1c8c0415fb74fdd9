package scan

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/plan"
)

func numbers(t testing.TB, noStatistics bool) *plan.Table {
	f := plan.File{Columns: []plan.Field{{Name: "a", Type: plan.Integer}}, RowGroup: 2, NoStatistics: noStatistics}
	for n := range int64(6) {
		f.Rows = append(f.Rows, plan.Row{plan.Int(n)})
	}
	return tableOf(t, f)
}

func atLeast(e *plan.Expr, n int64) *plan.Expr {
	return plan.Call(plan.OpGe, e, plan.Lit(plan.Int(n), e.Type()))
}

func maxAtLeast(n int64) func(*plan.FileRead) {
	return func(r *plan.FileRead) {
		r.Keep = atLeast(r.Ref(plan.Stored{Path: []string{"a"}, Type: plan.Integer, Stat: plan.MaxValue}), n)
	}
}

func TestAScanDoesWhatItsPlanSays(t *testing.T) {
	for _, tc := range []struct {
		name         string
		noStatistics bool
		edit         func(*plan.FileRead)
		want         string
		stats        Stats
	}{
		{"prune", false, maxAtLeast(3), "[2, 3, 4, 5]", Stats{RowGroups: 2, Pruned: 1}},
		{"an absent statistic is NULL", true, maxAtLeast(3), "[]", Stats{Pruned: 3}},
		{"filter", false, func(r *plan.FileRead) { r.Filter = atLeast(r.Items[0], 3) }, "[3, 4, 5]", Stats{RowGroups: 3}},
		{"adapt", false, func(r *plan.FileRead) {
			maxAtLeast(5)(r)
			r.Items[0] = plan.Cast(r.Items[0], plan.Double)
		}, "[4.0, 5.0]", Stats{RowGroups: 1, Pruned: 2}},
		{"a failing condition prunes nothing", false, func(r *plan.FileRead) {
			r.Keep = plan.Cast(plan.Lit(plan.Text("x"), plan.Varchar), plan.Boolean)
		}, "[0, 1, 2, 3, 4, 5]", Stats{RowGroups: 3}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			table := numbers(t, tc.noStatistics)
			got, stats := read(t, new(Store), scanOf(table, firstColumn(table), tc.edit))
			if plan.List(got...).String() != tc.want || stats != tc.stats {
				t.Errorf("got %v, %+v; want %s, %+v", got, stats, tc.want, tc.stats)
			}
		})
	}
}

func TestAFailureIsLeftToTheExecutor(t *testing.T) {
	table := tableOf(t, plan.File{
		Columns: []plan.Field{{Name: "a", Type: plan.Varchar}},
		Rows:    []plan.Row{{plan.Text("0")}, {plan.Text("x")}, {plan.Text("2")}},
	})
	n := scanOf(table, firstColumn(table), func(r *plan.FileRead) {
		r.Items[0] = plan.Cast(r.Items[0], plan.Integer)
		r.Filter = atLeast(r.Items[0], 1)
	})
	resolved, _, err := Resolve(n, new(Store))
	if err != nil {
		t.Fatal(err)
	}
	const want = `project c#1
  filter passes#2
    values (c#1, passes#2) [[cast('x' as INTEGER) cast('x' as INTEGER) >= 1] [2 true]]
`
	if got := plan.Format(resolved); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	if err := plan.ValidateQuery(resolved); err != nil {
		t.Error(err)
	}
}

func TestAPlanWithoutFileScansIsKept(t *testing.T) {
	root := new(plan.IDs).Scan(numbers(t, false))
	if got, stats, err := Resolve(root, new(Store)); got != plan.Node(root) || stats != (Stats{}) || err != nil {
		t.Errorf("got %v, %+v, %v", got, stats, err)
	}
	if stats, err := Measure(root, new(Store)); stats != (Stats{RowGroups: 3}) || err != nil {
		t.Errorf("Measure: got %+v, %v; want all 3 row groups", stats, err)
	}
}

func TestAnUnknownLeafIsNamed(t *testing.T) {
	table := numbers(t, false)
	n := scanOf(table, firstColumn(table), func(r *plan.FileRead) {
		r.Keep = atLeast(r.Ref(plan.Stored{Path: []string{"a", "b"}, Type: plan.Integer, Stat: plan.MinValue}), 0)
	})
	if _, _, err := Resolve(n, new(Store)); err == nil || !strings.Contains(err.Error(), "scanning t: file 0: there is no column for min(a.b)") {
		t.Errorf("got %v", err)
	}
}

func TestTheStoreReusesFilesAndForgetsOldTables(t *testing.T) {
	store, table := new(Store), numbers(t, false)
	open := func(table *plan.Table) *parquetFile {
		f, err := store.open(table, 0)
		if err != nil {
			t.Fatal(err)
		}
		return f
	}
	first := open(table)
	if open(table) != first {
		t.Error("a table was written twice in a row")
	}
	for range maxTables {
		open(numbers(t, false))
	}
	if len(store.tables) != maxTables || open(table) == first {
		t.Errorf("the store holds %d tables, the oldest among them", len(store.tables))
	}
}

func BenchmarkScan(b *testing.B) {
	r := rand.New(rand.NewPCG(3, 0))
	table := randomTable(b, r, plan.Variant)
	for len(table.Rows) < 5 || table.Files[0].RowGroup != 2 {
		table = randomTable(b, r, plan.Variant)
	}
	n, warm := scanOf(table, firstColumn(table), nil), new(Store)
	for name, store := range map[string]func() *Store{"first": func() *Store { return new(Store) }, "again": func() *Store { return warm }} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, _, err := Resolve(n, store()); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

//go:build cgo

package eval_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/gen"
	"github.com/planfuzz/planfuzz/internal/sqlread"
	"github.com/planfuzz/planfuzz/oracle/eval"
	"github.com/planfuzz/planfuzz/oracle/scan"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/plan/sqltext"
	"github.com/planfuzz/planfuzz/shrink"
)

// These tests drive each row of the type table and of the aggregate table
// through every part that must know it. They name no row, so a new one fails
// here, in the subtest of the part that forgot it.

// parts holds what a case is driven through.
type parts struct {
	reference
	front *sqlread.Front
}

func newParts(t *testing.T) parts {
	front, err := sqlread.New()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { front.Close() })
	return parts{newReference(t), front}
}

// generateUntil visits generated cases, until the visitor has seen enough.
func generateUntil(t *testing.T, enough func(*plan.Case) bool) {
	g, err := gen.New(gen.Options{PerDatabase: 4})
	if err != nil {
		t.Fatal(err)
	}
	for i := range uint64(10_000) {
		if enough(g.Case(1, i)) {
			return
		}
	}
}

func answer(t *testing.T, root plan.Node) []plan.Row {
	t.Helper()
	outcome, err := eval.Run(root, eval.Options{})
	if err != nil || outcome.Failure != eval.NoFailure {
		t.Fatalf("the evaluator has no answer (%v) to\n%s", err, plan.Format(root))
	}
	return outcome.Rows
}

func sameAnswer(t *testing.T, got, want plan.Node) {
	t.Helper()
	if !(&eval.Outcome{Rows: answer(t, want)}).Matches(answer(t, got)) {
		t.Errorf("got %v, want %v from\n%s", answer(t, got), answer(t, want), plan.Format(want))
	}
}

func (p parts) drive(t *testing.T, c *plan.Case) {
	if err := plan.Validate(c); err != nil {
		t.Fatalf("the validator refuses it: %v", err)
	}
	t.Run("evaluator", func(t *testing.T) { answer(t, c.Query) })
	t.Run("JSON", func(t *testing.T) {
		var back plan.Case
		data, err := json.Marshal(c)
		if err == nil {
			err = json.Unmarshal(data, &back)
		}
		if err != nil {
			t.Fatal(err)
		}
		sameAnswer(t, back.Query, c.Query)
	})
	t.Run("printer", func(t *testing.T) {
		if result, evidence := p.compare(c); result != agreed {
			t.Errorf("%s\n%s", result, evidence)
		}
	})
	t.Run("binder", func(t *testing.T) {
		setup, _ := sqltext.DuckDB().Setup(c) // the printer's subtest reports these errors
		sql, _ := sqltext.DuckDB().Query(c)
		bound, err := p.front.Bind(t.Context(), &plan.Case{Setup: setup, SQL: sql}, "duckdb")
		if err != nil {
			t.Fatalf("%v in\n%s", err, strings.Join(append(setup, sql), ";\n"))
		}
		sameAnswer(t, bound.Query, c.Query)
	})
}

func scanOf(table *plan.Table) *plan.Case {
	return &plan.Case{Tables: []*plan.Table{table}, Query: new(plan.IDs).Scan(table)}
}

// generatedColumns returns, for each row of the type table, a generated column with a value in it.
func generatedColumns(t *testing.T) map[*plan.TypeInfo]*plan.Table {
	found := map[*plan.TypeInfo]*plan.Table{}
	generateUntil(t, func(c *plan.Case) bool {
		for _, table := range c.Tables {
			for i, col := range table.Columns {
				if found[col.Type.Info()] == nil && len(table.Rows) > 0 && !table.Rows[0][i].IsNull() {
					found[col.Type.Info()] = &plan.Table{
						Name:    "t",
						Columns: []plan.TableColumn{{Name: "a", Type: col.Type}},
						Rows:    []plan.Row{{table.Rows[0][i]}, {plan.Null()}},
					}
				}
			}
		}
		return len(found) == len(plan.Types())
	})
	return found
}

func TestEachTypeIsKnownEverywhere(t *testing.T) {
	p, columns := newParts(t), generatedColumns(t)
	for _, row := range plan.Types() {
		t.Run(string(row.Type), func(t *testing.T) {
			if row.Type.Info() != row || row.Type.Kind() != row.Kind || row.Kind == plan.KindOpaque {
				t.Fatal("the row is not the one that its type finds")
			}
			for _, f := range row.Features {
				named := func(known plan.FeatureInfo) bool { return known.Name == f }
				if !slices.ContainsFunc(plan.AllFeatures(), named) {
					t.Errorf("AllFeatures lacks %s", f)
				}
			}
			table := columns[row]
			if table == nil {
				t.Fatal("the generator writes no such column")
			}
			if nested := len(table.Rows[0][0].Items()) > 0; nested == row.Kind.Scalar() && row.Kind != plan.KindList {
				t.Error("the kind is in the wrong family, or in none")
			}
			p.drive(t, readable(table))
			t.Run("Parquet", func(t *testing.T) { throughParquet(t, table) })
			t.Run("shrinker", func(t *testing.T) { shrinksValue(t, table) })
		})
	}
}

// readable selects the column, or only whether it is NULL if drivers cannot return it.
func readable(table *plan.Table) *plan.Case {
	var ids plan.IDs
	c := scanOf(table)
	if !table.Columns[0].Type.Comparable() {
		in := ids.Scan(table)
		item := plan.Item{Col: ids.Column("n", plan.Boolean), Expr: plan.Call(plan.OpIsNull, plan.Ref(in.Cols[0]))}
		c.Query = &plan.Project{Input: in, Items: []plan.Item{item}}
	}
	return c
}

func throughParquet(t *testing.T, table *plan.Table) {
	typ := table.Columns[0].Type
	stored, err := table.WithFiles(plan.File{Columns: []plan.Field{{Name: "a", Type: typ}}, Rows: table.Rows})
	if err != nil {
		t.Fatal(err)
	}
	always := plan.Lit(plan.Bool(true), plan.Boolean)
	read := plan.FileRead{Keep: always, Filter: always}
	read.Items = []*plan.Expr{read.Ref(plan.Stored{Path: []string{"a"}, Type: typ})}
	root := &plan.FileScan{Table: stored, Cols: new(plan.IDs).Scan(stored).Cols, Reads: []plan.FileRead{read}}
	rows, _, err := scan.Resolve(root, new(scan.Store))
	if err != nil {
		t.Fatal(err)
	}
	sameAnswer(t, rows, scanOf(table).Query)
}

// shrinksValue keeps the type and a value of it. A scalar must end as the same value from any start.
func shrinksValue(t *testing.T, table *plan.Table) {
	typ := table.Columns[0].Type
	holdsValue := func(c *plan.Case) bool {
		leaf, ok := c.Query.(*plan.Scan)
		return ok && leaf.Cols[0].Type == typ &&
			slices.ContainsFunc(leaf.Table.Rows, func(row plan.Row) bool { return !row[0].IsNull() })
	}
	got := answer(t, shrink.Minimize(t.Context(), scanOf(table), holdsValue).Query)
	if len(got) != 1 {
		t.Fatalf("shrunk to %v, want one row", got)
	}
	plainest := []string{"true", "0", "'a'", "2000-01-01"}
	startsPlain := func(prefix string) bool { return strings.HasPrefix(got[0][0].String(), prefix) }
	if typ.Kind().Scalar() && !slices.ContainsFunc(plainest, startsPlain) {
		t.Errorf("shrunk to %v, want one of %v", got, plainest)
	}
}

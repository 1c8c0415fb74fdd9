package sqltext_test

import (
	"errors"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/engine/duckdb"
	"github.com/planfuzz/planfuzz/engine/python"
	"github.com/planfuzz/planfuzz/gen"
	"github.com/planfuzz/planfuzz/internal/finding"
	"github.com/planfuzz/planfuzz/internal/worker/enginetest"
	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/plan/sqltext"
)

func TestEngines(t *testing.T) {
	for _, test := range []struct {
		target           string
		databases, cases uint64
	}{{"duckdb", 30, 300}, {"duckdb-python", 10, 200}, {"datafusion", 20, 200}, {"spark", 3, 40}} {
		t.Run(test.target, func(t *testing.T) {
			e := duckdb.New()
			if test.target != "duckdb" {
				e = must(python.New(test.target, enginetest.Python(t, test.target)))
			}
			defer e.Close()
			d := probed(t, e)
			t.Run("literals", func(t *testing.T) { testLiterals(t, e, d) })
			t.Run("names", func(t *testing.T) { testNames(t, e, d) })
			t.Run("storage", func(t *testing.T) { testStorage(t, e, d, test.databases) })
			t.Run("queries", func(t *testing.T) { testQueries(t, e, d, test.cases) })
		})
	}
}

// The embedded DuckDB has all that any dialect probes for, with the plan's meaning.
func TestEmbeddedDuckDBPassesEveryProbe(t *testing.T) {
	e, d := duckdb.New(), sqltext.DuckDB()
	defer e.Close()
	for _, name := range dialectNames {
		for _, p := range must(sqltext.Named(name)).Probes() {
			if err := run(t, e, d, p.Case); err != nil {
				t.Errorf("%s, %s: %v", name, p.Name, err)
			}
		}
	}
}

// testLiterals sends awkward values through a table and through a query.
func testLiterals(t *testing.T, e engine.Engine, d *sqltext.Dialect) {
	table, row := &plan.Table{Name: "t"}, plan.Row{}
	add := func(typ plan.Type, values ...plan.Value) {
		for _, v := range values {
			name := "c" + plan.Int(int64(len(row))).String()
			table.Columns, row = append(table.Columns, plan.TableColumn{Name: name, Type: typ}), append(row, v)
		}
	}
	for _, typ := range []plan.Type{plan.SmallInt, plan.Integer, plan.BigInt} {
		least, greatest := typ.Range()
		add(typ, plan.Int(least), plan.Int(greatest))
	}
	for _, f := range []float64{0.1, -1e300, 5e-324, 1 << 53, 0.1 + 0.2e-15, math.NaN(), math.Inf(-1)} {
		add(plan.Double, plan.Float(f))
	}
	for _, s := range []string{"", "it's", `\n\`, "a\nb\r\n", "\t", "-- x /* y", "${env:HOME} {0} %s", "é😀\u0085", `"`} {
		add(plan.Varchar, plan.Text(s))
	}
	add(plan.DecimalOf(18, 2), plan.Decimal(-999_999_999_999_999_999, 2), plan.Decimal(5, 2))
	add(plan.Date, plan.Days(-100_000), plan.Days(2_932_896))
	add(plan.Timestamp, plan.Micros(-1), plan.Micros(253_402_300_799_999_999))
	add(plan.ListOf(plan.Integer), plan.List(), plan.List(plan.Null(), plan.Int(1)), plan.Null())
	add(plan.StructOf(plan.Field{Name: "A b", Type: plan.Varchar}), plan.Struct([]string{"A b"}, []plan.Value{plan.Text("'")}), plan.Null())
	table.Rows = []plan.Row{row}

	b := &builder{t: table}
	scan := b.Scan(table)
	values := &plan.Values{Cols: b.Columns(scan.Cols), Rows: [][]*plan.Expr{nil}}
	for i, v := range row {
		values.Rows[0] = append(values.Rows[0], plan.Lit(v, table.Columns[i].Type))
	}
	for _, query := range []plan.Node{scan, values} {
		if err := run(t, e, d, b.withQuery(query)); err != nil {
			t.Error(err)
		}
	}
}

func testNames(t *testing.T, e engine.Engine, d *sqltext.Dialect) {
	table := &plan.Table{Name: "Order", Rows: []plan.Row{nil}}
	for i, name := range []string{"select", "Mixed", `a"b`, "a`b", "größe", "x; --", "q1", "1st"} {
		table.Columns = append(table.Columns, plan.TableColumn{Name: name, Type: plan.Integer})
		table.Rows[0] = append(table.Rows[0], plan.Int(int64(i)))
	}
	b := &builder{t: table}
	twice := &plan.Join{Kind: plan.CrossJoin, Left: b.Scan(table), Right: &plan.Distinct{Input: b.Scan(table)}}
	if err := run(t, e, d, b.withQuery(twice)); err != nil {
		t.Error(err)
	}
}

// testStorage checks that every generated table reads back as its rows.
func testStorage(t *testing.T, e engine.Engine, d *sqltext.Dialect, databases uint64) {
	for _, focus := range [][]plan.Feature{nil, {"parquet"}} {
		g := must(gen.New(gen.Options{Dialect: d, Focus: focus, PerDatabase: 1}))
		for i := range databases {
			c := g.Case(1, i)
			for _, table := range c.Tables {
				b := new(builder)
				scan := b.Scan(table)
				var cells []*plan.Expr
				for j, column := range scan.Cols {
					if cells = append(cells, col(scan, j)); !column.Type.Comparable() {
						cells[j] = plan.Call(plan.OpIsNull, cells[j])
					}
				}
				if read := c.WithQuery(b.project(scan, cells...)); d.Check(read) == nil {
					if err := run(t, e, d, read); err != nil {
						t.Errorf("database %d: %v", i, err)
					}
				}
			}
		}
	}
}

// testQueries allows the wrong answers that the engine's known bugs explain,
// and a few more, since not all of its bugs are known.
func testQueries(t *testing.T, e engine.Engine, d *sqltext.Dialect, cases uint64) {
	g := must(gen.New(gen.Options{Dialect: d, PerDatabase: 20}))
	var problems []error
	for i := range cases {
		c := g.Case(1, i)
		if err := run(t, e, d, c); err != nil && !errors.Is(err, errUnjudged) && (!errors.Is(err, errWrongRows) || !holdsKnownBug(d, c)) {
			problems = append(problems, err)
		}
	}
	if uint64(len(problems))*20 > cases {
		t.Errorf("%d of %d cases were refused or got no legal answer:\n%v", len(problems), cases, errors.Join(problems...))
	}
}

// holdsKnownBug reports whether c has all that some known wrong result of the unoptimized engine needs.
func holdsKnownBug(d *sqltext.Dialect, c *plan.Case) bool {
	kinds := finding.Of(&corpus.File{Case: c}).Kinds
	missing := func(kind string) bool { return !slices.Contains(kinds, kind) }
	return slices.ContainsFunc(must(filepath.Glob("../../corpus/cases/known/"+d.Name()+"/*.sql")), func(path string) bool {
		bug := finding.Of(must(corpus.Read(path)))
		return bug.Verdict == oracle.WrongResult && len(bug.Blame) == 0 && !slices.ContainsFunc(bug.Kinds, missing)
	})
}

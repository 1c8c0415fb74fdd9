package sqltext_test

import (
	"errors"
	"math"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/engine/duckdb"
	"github.com/planfuzz/planfuzz/engine/python"
	"github.com/planfuzz/planfuzz/gen"
	"github.com/planfuzz/planfuzz/internal/engines"
	"github.com/planfuzz/planfuzz/internal/finding"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/internal/worker/enginetest"
	"github.com/planfuzz/planfuzz/oracle/eval"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/plan/sqltext"
)

func TestEngines(t *testing.T) {
	for _, test := range []struct {
		target                 string
		databases, seed, cases uint64
	}{
		{"duckdb", 30, 1, 300}, {"duckdb-python", 10, 1, 200}, {"datafusion", 20, 1, 200}, {"sqlite", 30, 1, 1000},
		{"spark", 3, 4, 20}, // these cases meet none of its known bugs, each of which takes minutes to shrink
	} {
		t.Run(test.target, func(t *testing.T) {
			e := start(t, test.target)
			j := judgeOf(t, e)
			d := j.Target.Dialect()
			t.Run("literals", func(t *testing.T) { testLiterals(t, e, d) })
			t.Run("names", func(t *testing.T) { testNames(t, e, d) })
			t.Run("storage", func(t *testing.T) { testStorage(t, e, d, test.databases) })
			t.Run("queries", func(t *testing.T) { testQueries(t, e, j, d, test.seed, test.cases) })
			t.Run("plain queries", func(t *testing.T) {
				plain := must(d.With("[" + strings.Join(sqltext.PlainForms(), ",") + "]"))
				testPlainQueries(t, e, d, plain, test.cases/2)
			})
			t.Run("plain data", func(t *testing.T) {
				testStorage(t, e, must(d.With(`{"plain_data": true}`)), test.databases)
			})
		})
	}
}

func start(t *testing.T, name string) engine.Engine {
	var e engine.Engine
	if _, target := engines.Target(name); target.Embedded != nil {
		e = target.Embedded()
	} else {
		e = must(python.New(name, enginetest.Python(t, name)))
	}
	t.Cleanup(func() { e.Close() })
	return e
}

func judgeOf(t *testing.T, e engine.Engine) *judge.Judge {
	return &judge.Judge{Target: must(judge.Engine(t.Context(), e, judge.EngineOptions{Timeout: 2 * time.Minute}))}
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
			one := new(builder)
			if d.Check(&plan.Case{Query: one.project(&plan.Values{Rows: [][]*plan.Expr{nil}}, plan.Lit(v, typ))}) != nil {
				continue
			}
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
	focuses := [][]plan.Feature{nil}
	if !d.Lacks("parquet") {
		focuses = append(focuses, []plan.Feature{"parquet"})
	}
	for _, focus := range focuses {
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

// testQueries wants a legal answer to every query, unless the engine is shown to be at fault.
func testQueries(t *testing.T, e engine.Engine, j *judge.Judge, d *sqltext.Dialect, seed, cases uint64) {
	g := must(gen.New(gen.Options{Dialect: d, PerDatabase: 20}))
	known := sync.OnceValue(func() *finding.Pipeline { return knownBugs(t, j) })
	for i := range cases {
		c := g.Case(seed, i)
		err := run(t, e, d, c)
		switch {
		case err == nil || errors.Is(err, errUnjudged):
		case rightWhenOptimized(t, e, d, c):
			t.Logf("case %d: the engine gives the same text the right answer with its optimizer on", i)
		case failsOnSoundText(t, e, d, c, err):
			t.Logf("case %d: the engine plans the text and then fails, and another gives it the right answer", i)
		case failsOnAJoinKey(c, err):
			t.Logf("case %d: a join's key fails on a row that meets no other", i)
		case !isKnownBug(t, known(), c):
			t.Errorf("case %d is no known bug:\n%v", i, err)
		}
	}
}

// rightWhenOptimized proves that the text has the plan's meaning, if no draw can be right by luck.
func rightWhenOptimized(t *testing.T, e engine.Engine, d *sqltext.Dialect, c *plan.Case) bool {
	request := engine.Request{Setup: must(d.Setup(c)), SQL: must(d.Query(c))}
	return !plan.Volatile(c.Query) && check(t, e, c, request) == nil
}

// failsOnSoundText reports whether an error is not the printer's: the engine has parsed and
// typed the text, and a second engine gives the very same text a legal answer.
func failsOnSoundText(t *testing.T, e engine.Engine, d *sqltext.Dialect, c *plan.Case, err error) bool {
	if _, failed := errors.AsType[*engine.Error](err); !failed || d.Name() == sqltext.Default().Name() {
		return false
	}
	text := must(d.Query(c))
	planned, _ := e.Run(t.Context(), engine.Request{Setup: must(d.Setup(c)), SQL: text, Steps: true})
	if len(planned.Steps) == 0 || planned.Steps[0].Failed {
		return false
	}
	second := engine.Request{Setup: must(sqltext.Default().Setup(c)), SQL: text, Unoptimized: true}
	return check(t, start(t, engines.Host().Name), c, second) == nil
}

// failsOnAJoinKey reports whether an error is that of an operand of a join's condition, on the rows of one input.
// A hash join computes it for each of them, and the evaluator only for pairs.
func failsOnAJoinKey(c *plan.Case, err error) (fails bool) {
	if failure, failed := errors.AsType[*engine.Error](err); !failed || failure.Kind != engine.Failed {
		return false
	}
	plan.Walk(c.Query, func(n plan.Node) {
		join, ok := n.(*plan.Join)
		if !ok {
			return
		}
		for _, conjunct := range plan.Conjuncts(join.On) {
			for _, key := range conjunct.Args() {
				for _, in := range plan.Inputs(join) {
					keys := &plan.Project{Input: in, Items: []plan.Item{{Col: plan.IDsAfter(c.Query).Column("k", key.Type()), Expr: key}}}
					if plan.Validate(c.WithQuery(keys)) == nil {
						answer, err := eval.Run(keys, eval.Options{})
						fails = fails || err == nil && answer.Failure > eval.MayFail
					}
				}
			}
		}
	})
	return fails
}

// knownBugs returns a pipeline that has learnt the known bugs that show with every switch off.
func knownBugs(t *testing.T, j *judge.Judge) *finding.Pipeline {
	var bugs []*finding.Bug
	p := &finding.Pipeline{
		Session: &finding.Session{Judge: j},
		Bugs:    func() []*finding.Bug { return bugs },
	}
	for _, path := range must(filepath.Glob("../../corpus/cases/known/" + j.Target.Dialect().Name() + "/*.sql")) {
		f := must(corpus.Read(path))
		if len(f.Blame) > 0 {
			continue
		}
		if bug := must(p.Learn(t.Context(), path, f)).Bug; bug != nil {
			bugs = append(bugs, bug)
		}
	}
	return p
}

// isKnownBug reports whether c shrinks to a known bug.
func isKnownBug(t *testing.T, p *finding.Pipeline, c *plan.Case) bool {
	got := must(finding.Retry(t.Context(), p.Judge, c))
	if !got.Verdict.Faulty() {
		return false
	}
	outcome := must(p.Identify(t.Context(), t.Context(), finding.Fault{Case: c, Judgement: got}))
	if outcome.Repeat != nil {
		t.Logf("a case shows %s", outcome.Repeat.Path)
	}
	return outcome.Repeat != nil
}

// testPlainQueries wants the plain form of a query to keep its right answer. The engine may refuse it.
func testPlainQueries(t *testing.T, e engine.Engine, d, plain *sqltext.Dialect, cases uint64) {
	g := must(gen.New(gen.Options{Dialect: d, PerDatabase: 20}))
	compared := 0
	for i := range cases {
		c := g.Case(1, i)
		if must(plain.Query(c)) == must(d.Query(c)) || plan.Volatile(c.Query) {
			continue
		}
		err := run(t, e, plain, c)
		failure, failed := errors.AsType[*engine.Error](err)
		if failed && failure.Kind == engine.Rejected || errors.Is(err, errUnjudged) {
			continue
		}
		compared++
		if err != nil && run(t, e, d, c) == nil {
			t.Errorf("case %d: %v", i, err)
		}
	}
	if compared == 0 {
		t.Error("no query had a plain form that ran")
	}
}

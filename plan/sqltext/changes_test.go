package sqltext_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/gen"
	"github.com/planfuzz/planfuzz/internal/engines/trait"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/plan/sqltext"
)

func ExampleDialect_With() {
	standard, _ := sqltext.Named("standard")
	d, _ := standard.With(`{"offset_first": true, "alias_tables": true}`)
	t := &plan.Table{Name: "t", Columns: []plan.TableColumn{{Name: "a", Type: plan.Integer}}}
	page := &plan.Limit{Input: new(plan.IDs).Scan(t), Count: 2, Offset: 4}
	fmt.Println(d.Query(&plan.Case{Tables: []*plan.Table{t}, Query: page}))
	// Output: SELECT a FROM t AS t_2 OFFSET 4 LIMIT 2 <nil>
}

func selecting(exprs func(a *plan.Expr) []*plan.Expr) func(*builder) plan.Node {
	return func(b *builder) plan.Node {
		t, a, _ := b.scan()
		return b.project(t, exprs(a)...)
	}
}

var spellings = []struct {
	base, changes string
	build         func(b *builder) plan.Node
	want          string
}{
	{"standard", `{"types": {"DECIMAL": "Decimal({0}, {1})", "SMALLINT": "Int16"}}`,
		selecting(func(a *plan.Expr) []*plan.Expr {
			return []*plan.Expr{plan.Cast(a, plan.DecimalOf(9, 2)), plan.Cast(a, plan.SmallInt)}
		}), "SELECT CAST(a AS Decimal(9, 2)), CAST(a AS Int16) FROM t"},

	{"standard", `{"typed_literals": ["DOUBLE", "NULL"]}`,
		selecting(func(a *plan.Expr) []*plan.Expr {
			return []*plan.Expr{plan.Lit(plan.Float(1), plan.Double), plan.Call(plan.OpCoalesce, a, plan.Lit(plan.Null(), plan.Integer))}
		}), "SELECT CAST(1.0e0 AS DOUBLE PRECISION), coalesce(a, CAST(NULL AS INTEGER)) FROM t"},

	{"standard", `{"functions": {"div": "intDiv({0}, {1})", "%": "{0} - {1} * 0"}, "cast_calls": ["abs"]}`,
		selecting(func(a *plan.Expr) []*plan.Expr {
			sum := plan.Call(plan.OpAdd, a, a)
			return []*plan.Expr{plan.Call(plan.OpDiv, sum, a), plan.Call(plan.OpMod, a, sum), plan.Call(plan.OpAbs, a)}
		}), "SELECT intDiv(a + a, a), (a - (a + a) * 0), CAST(abs(a) AS INTEGER) FROM t"},

	{"standard", `{"aggregates": {"min(BOOLEAN)": "bool_and"}, "cast_calls": ["avg"]}`, func(b *builder) plan.Node {
		t, a, _ := b.scan()
		calls := append(b.call(plan.Min, a), b.call(plan.Min, plan.Call(plan.OpIsNull, a))[0], b.call(plan.Avg, a)[0])
		return &plan.Aggregate{Input: t, Aggs: calls}
	}, "SELECT min(a), bool_and(a IS NULL), CAST(avg(a) AS DOUBLE PRECISION) FROM t"},

	{"standard", `{"sort_outside_set": true, "alias_columns": true}`, func(b *builder) plan.Node {
		t, a, _ := b.scan()
		u, c, _ := b.scan()
		left := b.project(t, a)
		union := &plan.SetOp{Kind: plan.Union, Left: left, Right: b.project(u, c), Cols: b.Columns(left.Columns())}
		return &plan.Limit{Input: union, Count: 1}
	}, "SELECT a AS a FROM (SELECT a AS a FROM t UNION SELECT a AS a FROM t) AS q1 LIMIT 1"},

	{"standard", `{"recursive_columns": true}`, func(b *builder) plan.Node {
		t, _, _ := b.scan()
		r := &plan.Recursive{ID: b.CTE(), Name: "r", Anchor: t, Cols: b.Columns(t.Cols)}
		r.Step = &plan.CTERef{ID: r.ID, Cols: b.Columns(t.Cols)}
		return r
	}, "WITH RECURSIVE r(a, b) AS (SELECT * FROM t UNION SELECT * FROM r) SELECT * FROM r"},

	{"standard", `{"has": ["materialized_cte"]}`, func(b *builder) plan.Node {
		with := &plan.With{ID: b.CTE(), Name: "c", Mode: plan.Materialized, Def: b.Scan(b.t)}
		with.Body = &plan.CTERef{ID: with.ID, Cols: b.Columns(with.Def.Columns())}
		return with
	}, "WITH c AS MATERIALIZED (SELECT * FROM t) SELECT * FROM c"},

	{"datafusion", `{"plain_literals": true}`, selecting(func(a *plan.Expr) []*plan.Expr {
		return []*plan.Expr{plan.Call(plan.OpAdd, plan.Cast(a, plan.Integer), num(0)), plan.Call(plan.OpNeg, num(1))}
	}), "SELECT a + 0 AS x, -(1) AS x_2 FROM t"},

	// As INTEGERs these would overflow.
	{"duckdb", `{"plain_literals": true}`, selecting(func(*plan.Expr) []*plan.Expr {
		large := plan.Lit(plan.Int(100_000), plan.BigInt)
		return []*plan.Expr{plan.Call(plan.OpMul, large, large)}
	}), "SELECT CAST(100000 AS BIGINT) * 100000 FROM t"},

	{"duckdb", `{"plain_nulls": true}`, selecting(func(*plan.Expr) []*plan.Expr {
		return []*plan.Expr{plan.Lit(plan.Null(), plan.Date)}
	}), "SELECT NULL FROM t"},

	{"duckdb", `{"plain_calls": true}`, func(b *builder) plan.Node {
		t, a, _ := b.scan()
		group := &plan.Aggregate{Input: t, Aggs: b.call(plan.Sum, a)}
		return b.project(group, plan.Call(plan.OpAbs, col(group, 0)))
	}, "SELECT abs(sum(a)) FROM t"},

	{"duckdb", `{"plain_texts": true}`, selecting(func(a *plan.Expr) []*plan.Expr {
		return []*plan.Expr{plan.Native("left", plan.Varchar, plan.Lit(plan.Text("x"), plan.Varchar), a)}
	}), "SELECT left('x', a) FROM t"},

	{"datafusion", `[{"default_null_order": true}, {"plain_literals": true}]`, func(b *builder) plan.Node {
		t, a, v := b.scan()
		return &plan.Sort{Input: t, Order: []plan.SortKey{{Expr: a}, {Expr: v, Desc: true}, {Expr: num(0)}}}
	}, "SELECT * FROM t ORDER BY a, b DESC NULLS LAST, CAST(0 AS INTEGER)"},
}

func TestChangesSpell(t *testing.T) {
	for _, test := range spellings {
		b := newBuilder()
		c, base := b.withQuery(test.build(b)), must(sqltext.Named(test.base))
		before := must(base.Query(c))
		d := must(base.With(test.changes))
		for _, d := range []*sqltext.Dialect{d, must(base.With(d.Changes()))} {
			if got := oneLine(must(d.Query(c))); got != test.want {
				t.Errorf("%s\ngot  %s\nwant %s", test.changes, got, test.want)
			}
		}
		if must(base.Query(c)) != before {
			t.Errorf("%s has changed the built-in dialect", test.changes)
		}
	}
}

func TestPlainDataLeavesTheTypesToTheColumns(t *testing.T) {
	row := plan.Row{plan.Int(0), plan.List(plan.Int(1), plan.Int(2))}
	table := &plan.Table{Name: "t", Columns: []plan.TableColumn{{Name: "a", Type: plan.Integer}, {Name: "b", Type: plan.ListOf(plan.Integer)}}}
	table.Rows = []plan.Row{row, row}
	d := must(must(sqltext.Named("datafusion")).With(`{"plain_data": true}`))
	for partitions, want := range map[int]string{
		1: "VALUES (0, [1, 2]), (0, [1, 2])",
		2: "SELECT 0 AS a, [1, 2] AS b UNION ALL SELECT 0 AS a, [1, 2] AS b",
	} {
		table.Partitions = partitions
		got := oneLine(must(d.Setup(&plan.Case{Tables: []*plan.Table{table}}))[0])
		if got != "CREATE TABLE t (a INTEGER, b INTEGER[]) AS "+want {
			t.Errorf("%d partitions: got %s", partitions, got)
		}
	}
	table.Files = []plan.File{{Columns: []plan.Field{{Name: "a", Type: plan.Integer}}, Rows: []plan.Row{row[:1]}}}
	if got := must(d.Setup(&plan.Case{Tables: []*plan.Table{table}}))[0]; !strings.Contains(got, "CAST(0 AS INTEGER)") {
		t.Errorf("a file takes its types from its values, and got %s", got)
	}
}

func TestChangesToWhatADialectHas(t *testing.T) {
	narrowed := must(sqltext.Named("standard")).Without("lateral")
	d := must(narrowed.With(`{"has": ["unnest", "lateral"], "lacks": ["window"], "probes": ["distinct_on"],
		"traits": {"slow": true, "partitions": false}, "declare_keys": false}`))
	for name, lacks := range map[plan.Feature]bool{
		"unnest": false, "distinct_on": false, "window": true, "lateral": true, "asof_join": true,
	} {
		if d.Lacks(name) != lacks {
			t.Errorf("lacks %s: got %v", name, !lacks)
		}
	}
	if !d.Has(trait.Slow) || d.Has(trait.Partitions) || !narrowed.Has(trait.Partitions) {
		t.Error("the traits are wrong")
	}
	if probes := d.Probes(); probes[len(probes)-1].Name != "distinct_on" {
		t.Error("there is no probe for distinct_on")
	}
	b := newBuilder()
	b.t.Keys = []plan.Key{{Columns: []string{"a"}, Source: plan.UniqueKey}}
	if got := must(d.Setup(b.withQuery(nil)))[0]; got != "CREATE TABLE t (a INTEGER, b INTEGER)" {
		t.Errorf("got %s", got)
	}
}

var badChanges = map[string]string{
	`{`:                                 "are not JSON",
	`null`:                              "want a JSON object",
	`[{}, 1]`:                           "want a JSON object",
	`{"ofset_first": true}`:             `unknown key "ofset_first"`,
	`{"offset_first": "yes"}`:           `"offset_first": want true or false`,
	`{"lacks": ["windows"]}`:            `no feature, function or construct is called "windows"`,
	`{"has": "window"}`:                 "want a list of strings",
	`{"probes": ["limit"]}`:             `there is no probe for "limit"`,
	`{"traits": {"fast": true}}`:        `"fast" is not one of`,
	`{"quote": "'"}`:                    "is not one of",
	`{"types": {"TINYINT": "Int8"}}`:    `"TINYINT" is not one of the types`,
	`{"types": {"DECIMAL": "NUMERIC"}}`: "must hold {0} exactly once",
	`{"functions": {"abs": "max({0}, -{0})"}}`:   "must hold {0} exactly once",
	`{"functions": {"abs": "f({0}, {1})"}}`:      "cannot hold {1}",
	`{"functions": {"abs": "abs(\n{0})"}}`:       "is not one line",
	`{"functions": {"case": "if({0})"}}`:         "is no function that can be spelled otherwise",
	`{"aggregates": {"min(BOOLEAN": "every"}}`:   "closing parenthesis",
	`{"aggregates": {"median": "quantile"}}`:     "is no aggregate",
	`{"casts": {"INTEGER TO DOUBLE": "f({0})"}}`: "is not of the form",
	`{"cast_calls": ["average"]}`:                "is no function",
}

func TestBadChanges(t *testing.T) {
	for changes, want := range badChanges {
		if _, err := sqltext.Default().With(changes); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %s", changes, err, want)
		}
	}
}

// Whatever changes are taken, every case prints, and again alike from Changes.
func FuzzWith(f *testing.F) {
	for changes := range badChanges {
		f.Add(changes, uint64(0))
	}
	for i, test := range spellings {
		f.Add(test.changes, uint64(i))
	}
	f.Add(otherSQL, uint64(0))
	g, base := must(gen.New(gen.Options{})), must(sqltext.Named("standard"))
	f.Fuzz(func(t *testing.T, changes string, index uint64) {
		d, err := base.With(changes)
		if err != nil {
			return
		}
		c, again := g.Case(1, index), must(base.With(d.Changes()))
		script := func(d *sqltext.Dialect) string {
			return fmt.Sprint(must(d.Setup(c)), must(d.Query(c)), d.Check(c), d.Set("a", "b"), len(d.Probes()))
		}
		if script(d) != script(again) {
			t.Errorf("%s and %s print differently", changes, d.Changes())
		}
	})
}

// otherSQL is SQL that DuckDB reads, in other words than its own dialect's wherever there are any.
const otherSQL = `{
	"probes": ["materialized_cte", "distinct_on", "list", "unnest", "semi_join"],
	"lacks": ["correlated_row_in"],
	"types": {"INTEGER": "INT4", "VARCHAR": "TEXT", "DECIMAL": "NUMERIC({0}, {1})"},
	"typed_literals": ["DOUBLE", "INTEGER", "VARCHAR", "NULL"],
	"functions": {"div": "divide({0}, {1})", "length": "char_length({0})", "neg(DOUBLE)": "-1e0 * {0}"},
	"aggregates": {"min(BOOLEAN)": "bool_and", "string_agg": "group_concat"},
	"casts": {"INTEGER AS BOOLEAN": "{0} <> 0"},
	"cast_calls": ["avg", "sum", "year", "count"],
	"list_type": "{0}[]", "list_value": "list_value({0})",
	"offset_first": true, "recursive_columns": true, "sort_outside_set": true, "declare_keys": false,
	"alias_computed": true, "alias_columns": true, "alias_tables": true
}`

// changed is an engine that greets as a worker with its own dialect does.
type changed struct{ engine.Engine }

func (c changed) Describe(ctx context.Context) (engine.Info, error) {
	info, err := c.Engine.Describe(ctx)
	info.Dialect, info.DialectChanges = "standard", otherSQL
	return info, err
}

func TestAnEngineWithItsOwnDialect(t *testing.T) {
	e := changed{start(t, "duckdb")}
	j := judgeOf(t, e)
	d := j.Target.Dialect()
	if dropped := j.Target.Dropped(); len(dropped) > 0 || d.Lacks("unnest") {
		t.Errorf("the probes dropped %v", dropped)
	}
	testLiterals(t, e, d)
	testQueries(t, e, j, d, 1, 300)
}

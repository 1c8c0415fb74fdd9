package gen_test

import (
	"bytes"
	"encoding/json"
	"slices"
	"testing"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/gen"
	"github.com/planfuzz/planfuzz/oracle/eval"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/plan/sqltext"
)

var functions = []engine.Function{
	{Name: "gcd", Params: []plan.Type{plan.BigInt, plan.BigInt}, Result: plan.BigInt},
	{Name: "bit_count", Params: []plan.Type{plan.Integer}, Result: plan.Integer},
	{Name: "power", Params: []plan.Type{plan.Double, plan.Double}, Result: plan.Double},
	{Name: "contains", Params: []plan.Type{plan.Varchar, plan.Varchar}, Result: plan.Boolean},
	{Name: "date_trunc", Params: []plan.Type{plan.Varchar, plan.Timestamp}, Result: plan.Timestamp},
}

var types = []gen.EngineType{
	{Type: plan.EngineType("TINYINT"), Kin: plan.Integer, Stored: true, Values: []plan.Value{plan.Ranked(1, "-128"), plan.Ranked(2, "1")}},
	{Type: plan.EngineType("INTERVAL"), Values: []plan.Value{plan.Ranked(1, "1 day"), plan.Ranked(1, "24:00:00"), plan.Ranked(2, "1 year")}},
}

func generator(t testing.TB, opt gen.Options) *gen.Generator {
	t.Helper()
	g, err := gen.New(opt)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// check holds what is true of every case.
func check(c *plan.Case) error {
	if err := plan.Validate(c); err != nil {
		return err
	}
	return eval.CheckDraws(c.Query)
}

// cases returns n valid cases, with few to a database so that they see many.
func cases(t *testing.T, opt gen.Options, n int) []*plan.Case {
	t.Helper()
	opt.PerDatabase = 4
	g := generator(t, opt)
	all := make([]*plan.Case, n)
	for i := range all {
		all[i] = g.Case(1, uint64(i))
		if err := check(all[i]); err != nil {
			t.Fatalf("case %d: %v\n%s", i, err, plan.Format(all[i].Query))
		}
	}
	return all
}

func has(features ...plan.Feature) func(*plan.Case) bool {
	return func(c *plan.Case) bool {
		present := plan.Features(c)
		return !slices.ContainsFunc(features, func(f plan.Feature) bool { return !slices.Contains(present, f) })
	}
}

func percent(all []*plan.Case, test func(*plan.Case) bool) float64 {
	n := 0
	for _, c := range all {
		if test(c) {
			n++
		}
	}
	return 100 * float64(n) / float64(len(all))
}

func encode(t *testing.T, c *plan.Case) []byte {
	t.Helper()
	data, err := json.Marshal(c)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestShares(t *testing.T) {
	for _, name := range []string{"builtin", "duckdb", "datafusion", "spark", "standard"} {
		t.Run(name, func(t *testing.T) {
			var opt gen.Options
			if name != "builtin" {
				var err error
				if opt.Dialect, err = sqltext.Named(name); err != nil {
					t.Fatal(err)
				}
			}
			all := cases(t, opt, 2000)
			counts := map[plan.Feature]int{}
			for i, c := range all {
				if opt.Dialect != nil {
					if err := opt.Dialect.Check(c); err != nil {
						t.Fatalf("case %d: %v", i, err)
					}
				}
				features := plan.Features(c)
				for _, f := range features {
					counts[f]++
				}
				if slices.Contains(features, "large") { // slow, and counted as not judged
					continue
				}
				answers, err := eval.Enumerate(c.Query, eval.Options{})
				if err == nil && answers.Complete && answers.Outcomes[0].Failure != eval.Fails {
					counts["judged"]++
					counts["rows"] += min(1, len(answers.Outcomes[0].Rows))
				}
			}
			for f, least := range map[plan.Feature]int{"judged": 97, "rows": 82, "volatile": 10, "recursive_cte": 10, "limit": 10} {
				if got := 100 * counts[f] / len(all); got < least && (opt.Dialect == nil || !opt.Dialect.Lacks(f)) {
					t.Errorf("%s: %d%% of cases, want at least %d%%", f, got, least)
				}
			}
			if got := 100 * counts["volatile"] / len(all); got > 15 {
				t.Errorf("volatile: %d%% of cases, want at most 15%%", got)
			}
		})
	}
}

func TestEveryFeatureAndFunctionIsReached(t *testing.T) {
	reached := map[string]bool{}
	for _, c := range cases(t, gen.Options{Dialect: sqltext.DuckDB(), Restores: true, Functions: functions, Types: types}, 5000) {
		features := plan.Features(c)
		for _, f := range features {
			reached[string(f)] = true
		}
		if slices.Contains(features, "native") && !plan.Deterministic(c.Query) {
			t.Errorf("a native call in a query with several answers:\n%s", plan.Format(c.Query))
		}
		plan.Walk(c.Query, func(n plan.Node) {
			for _, e := range plan.Exprs(n) {
				e.Walk(func(e *plan.Expr) { reached["op "+string(e.Op())] = true })
			}
		})
	}
	for _, f := range plan.AllFeatures() {
		if !reached[string(f.Name)] && !sqltext.DuckDB().Lacks(f.Name) {
			t.Errorf("no case has the feature %s", f.Name)
		}
	}
	for _, f := range plan.Functions() {
		if !reached["op "+string(f.Op)] {
			t.Errorf("no case calls %s", f.Op)
		}
	}
}

func TestCaseDependsOnSeedAndIndexAlone(t *testing.T) {
	forward, backward := generator(t, gen.Options{}), generator(t, gen.Options{})
	var want [][]byte
	for i := range uint64(200) {
		want = append(want, encode(t, forward.Case(7, i)))
	}
	for i, data := range slices.Backward(want) {
		if bytes.Equal(encode(t, backward.Case(8, uint64(i))), data) {
			t.Errorf("seeds 7 and 8 have the same case %d", i)
		}
		if got := encode(t, backward.Case(7, uint64(i))); !bytes.Equal(got, data) {
			t.Fatalf("case %d differs:\n%s\n%s", i, got, data)
		}
	}
}

func TestCasesShareDatabases(t *testing.T) {
	knob := engine.Knob{Name: "threads", Values: []string{"2"}}
	all := cases(t, gen.Options{Knobs: []engine.Knob{knob}}, 200)
	for i := 1; i < len(all); i++ {
		if same := slices.Equal(all[i].Tables, all[i-1].Tables); same != (i%4 != 0) {
			t.Errorf("cases %d and %d share tables: %v", i-1, i, same)
		}
	}
	if got := percent(all, func(c *plan.Case) bool { return c.Settings["threads"] == "2" }); got < 50 || got == 100 {
		t.Errorf("the knob is set in %.0f%% of cases, want most but not all", got)
	}
}

func TestSteered(t *testing.T) {
	g := generator(t, gen.Options{Without: []plan.Feature{"window"}})
	var plain, steered []*plan.Case
	for i := range uint64(300) {
		c, s := g.Case(1, i), g.Steered(1, i, []plan.Feature{"except", "qualify"})
		if err := check(s); err != nil || !slices.Equal(c.Tables, s.Tables) || has("window")(s) {
			t.Fatalf("case %d is invalid (%v), on other tables, or has a window", i, err)
		}
		plain, steered = append(plain, c), append(steered, s)
	}
	if before, after := percent(plain, has("except")), percent(steered, has("except")); after < 4*before {
		t.Errorf("steering takes EXCEPT from %.0f%% to only %.0f%%", before, after)
	}
}

func TestQueriesForASlowEngineHoldMore(t *testing.T) {
	spark, err := sqltext.Named("spark")
	if err != nil {
		t.Fatal(err)
	}
	wide := func(c *plan.Case) bool { return len(c.Query.Columns()) > 3 }
	slow, fast := cases(t, gen.Options{Dialect: spark}, 300), cases(t, gen.Options{Dialect: sqltext.DuckDB()}, 300)
	for name, test := range map[string]func(*plan.Case) bool{"a subquery": has("subquery"), "four columns": wide} {
		if got, usual := percent(slow, test), percent(fast, test); got < 1.5*usual {
			t.Errorf("%.0f%% of Spark's queries have %s, against %.0f%% of DuckDB's", got, name, usual)
		}
	}
}

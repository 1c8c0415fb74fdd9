package oracle_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/engine/duckdb"
	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/plan/sqltext"
)

var (
	colA   = plan.Column{ID: 1, Name: "a", Type: plan.Integer}
	zero   = plan.Lit(plan.Int(0), plan.Integer)
	byA    = []plan.SortKey{{Expr: plan.Ref(colA)}}
	coin   = plan.Call(plan.OpLt, plan.Call(plan.OpRandom), plan.Lit(plan.Float(0.5), plan.Double))
	over0  = plan.Call(plan.OpGt, plan.Ref(colA), zero)
	tenByA = plan.Call(plan.OpDiv, plan.Lit(plan.Int(10), plan.Integer), plan.Ref(colA))
)

// onTable returns a case over t(a), which holds 0, 1 and 2.
func onTable(query func(scan plan.Node) plan.Node) *plan.Case {
	t := &plan.Table{
		Name: "t", Columns: []plan.TableColumn{{Name: "a", Type: plan.Integer}},
		Rows: []plan.Row{{plan.Int(0)}, {plan.Int(1)}, {plan.Int(2)}},
	}
	return &plan.Case{Tables: []*plan.Table{t}, Query: query(&plan.Scan{Table: t, Cols: []plan.Column{colA}, Sources: []string{"a"}})}
}

func filtered(cond *plan.Expr) *plan.Case {
	return onTable(func(scan plan.Node) plan.Node { return &plan.Filter{Input: scan, Cond: cond} })
}

func limited(order []plan.SortKey) *plan.Case {
	return onTable(func(scan plan.Node) plan.Node { return &plan.Limit{Input: scan, Order: order, Count: 1} })
}

func dividing() *plan.Case {
	return onTable(func(scan plan.Node) plan.Node {
		return &plan.Project{Input: scan, Items: []plan.Item{{Col: plan.Column{ID: 2, Name: "q", Type: plan.Integer}, Expr: tenByA}}}
	})
}

// replacing is an optimizer that rewrites the query of c, and nothing else.
func replacing(c *plan.Case, rewrite func(plan.Node) plan.Node) []optimizer.Batch {
	return []optimizer.Batch{{Name: "b", Rules: []optimizer.Rule{{Name: "r", Rewrite: func(_ *optimizer.Context, n plan.Node) plan.Node {
		if n != c.Query {
			return nil
		}
		return rewrite(n)
	}}}}}
}

func input(n plan.Node) plan.Node { return plan.Inputs(n)[0] }

func judge(t *testing.T, o *oracle.Oracle, c *plan.Case) oracle.Judgement {
	t.Helper()
	if err := plan.Validate(c); err != nil {
		t.Fatal(err)
	}
	j, err := o.Judge(t.Context(), c, nil)
	if err != nil {
		t.Fatal(err)
	}
	return j
}

func TestVerdictsOnRewrites(t *testing.T) {
	sorted := onTable(func(scan plan.Node) plan.Node { return &plan.Sort{Input: scan, Order: byA} })
	reorder := func(order []plan.SortKey) func(plan.Node) plan.Node {
		return func(n plan.Node) plan.Node { return &plan.Limit{Input: input(n), Order: order, Count: 1} }
	}
	refilter := func(cond *plan.Expr) func(plan.Node) plan.Node {
		return func(n plan.Node) plan.Node { return &plan.Filter{Input: input(n), Cond: cond} }
	}
	duck := duckdb.New()
	defer duck.Close()
	for _, tt := range []struct {
		name    string
		c       *plan.Case
		rewrite func(plan.Node) plan.Node
		want    oracle.Verdict
	}{
		{"a repeated filter", filtered(over0), refilter(plan.Call(plan.OpAnd, over0, over0)), oracle.OK},
		{"a dropped filter", filtered(over0), input, oracle.WrongResult},
		{"a dropped sort, though the rows happen to be in order", sorted, input, oracle.WrongResult},
		{"settling a tie", limited(nil), reorder(byA), oracle.OK},
		{"opening a tie", limited(byA), reorder(nil), oracle.WrongResult},
		{"a coin tossed twice", filtered(coin), refilter(plan.Call(plan.OpAnd, coin, coin)), oracle.WrongDistribution},
		{"a coin that always wins", filtered(coin), input, oracle.WrongDistribution},
		{"a coin turned over", filtered(coin), refilter(plan.Call(plan.OpNot, coin)), oracle.OK},
		{"a new division", filtered(over0), refilter(plan.Call(plan.OpGt, tenByA, zero)), oracle.NewError},
		{"a dropped division", dividing(), func(n plan.Node) plan.Node {
			return &plan.Project{Input: input(n), Items: []plan.Item{{Col: n.Columns()[0], Expr: zero}}}
		}, oracle.LostError},
		{"a panic", filtered(over0), func(plan.Node) plan.Node { panic("oops") }, oracle.Crash},
		{"an unknown column", filtered(over0), refilter(plan.Ref(plan.Column{ID: 9, Type: plan.Boolean})), oracle.InvalidPlan},
	} {
		t.Run(tt.name, func(t *testing.T) {
			o := &oracle.Oracle{Target: oracle.Builtin(replacing(tt.c, tt.rewrite), optimizer.Options{}, nil), Second: duck, Thorough: true}
			if j := judge(t, o, tt.c); j.Verdict != tt.want {
				t.Errorf("got %s (%s), want %s", j.Verdict, j.Reason, tt.want)
			}
		})
	}
}

func TestDuckDBExecutorSeesAWrongRewrite(t *testing.T) {
	duck := duckdb.New()
	defer duck.Close()
	c := filtered(over0)
	o := &oracle.Oracle{Target: oracle.Builtin(replacing(c, input), optimizer.Options{}, duck)}
	if j := judge(t, o, c); j.Verdict != oracle.WrongResult || len(j.Actual) != 3 || len(j.Expected) != 2 {
		t.Errorf("got %+v", j)
	}
}

// rewriting is the real DuckDB behind an optimizer of text replacements. Its
// switches are a to h, and it replaces only while all of needs are on.
type rewriting struct {
	engine.Engine
	old, new string
	needs    []string
}

func (r rewriting) Describe(ctx context.Context) (engine.Info, error) {
	info, err := r.Engine.Describe(ctx)
	info.Switches = strings.Split("abcdefgh", "")
	return info, err
}

func (r rewriting) Run(ctx context.Context, req engine.Request) (engine.Response, error) {
	off := slices.ContainsFunc(r.needs, func(s string) bool { return req.Unoptimized || slices.Contains(req.Off, s) })
	if !off {
		req.SQL = strings.ReplaceAll(req.SQL, r.old, r.new)
	}
	req.Off, req.Unoptimized = nil, true
	return r.Engine.Run(ctx, req)
}

func TestVerdictsAndBlameOnAnEngine(t *testing.T) {
	const endless = "a IN (WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n FROM r) SELECT max(n) FROM r)"
	duck, second := duckdb.New(), duckdb.New()
	defer duck.Close()
	defer second.Close()
	plain, err := oracle.Engine(t.Context(), duck, oracle.EngineOptions{})
	if err != nil {
		t.Fatal(err)
	}
	for _, tt := range []struct {
		name     string
		c        *plan.Case
		old, new string
		needs    []string
		second   engine.Engine
		want     oracle.Verdict
	}{
		{"another of the tied rows", limited(nil), "LIMIT 1", "ORDER BY a DESC LIMIT 1", []string{"a"}, nil, oracle.OK},
		{"a fair coin", filtered(coin), "<", ">", []string{"a"}, nil, oracle.OK},
		{"an error that the plan must raise", dividing(), "nothing", "", nil, nil, oracle.OK},
		{"one rule", filtered(over0), ">", ">=", []string{"c"}, nil, oracle.WrongResult},
		{"three rules together", filtered(over0), ">", ">=", []string{"a", "d", "h"}, nil, oracle.WrongResult},
		{"always, with no second engine", filtered(over0), ">", ">=", nil, nil, oracle.ReferenceDisagreement},
		{"always, with a second engine", filtered(over0), ">", ">=", nil, second, oracle.WrongResult},
		{"a coin tossed twice", filtered(coin), "random()", "greatest(random(), random())", []string{"b"}, nil, oracle.WrongDistribution},
		{"an error", filtered(over0), "a > 0", "error('no')", []string{"e"}, nil, oracle.NewError},
		{"a swallowed error", dividing(), "10 // a", "try(10 // a)", []string{"f"}, nil, oracle.LostError},
		{"an endless query", filtered(over0), "a > 0", endless, []string{"g"}, nil, oracle.Hang},
	} {
		t.Run(tt.name, func(t *testing.T) {
			opt := oracle.EngineOptions{Dialect: plain.Dialect()}
			if tt.want == oracle.Hang {
				opt.Timeout = 2 * time.Second
			}
			target, err := oracle.Engine(t.Context(), rewriting{duck, tt.old, tt.new, tt.needs}, opt)
			if err != nil {
				t.Fatal(err)
			}
			o := &oracle.Oracle{Target: target, Second: tt.second, Thorough: true}
			j := judge(t, o, tt.c)
			if j.Verdict != tt.want {
				t.Fatalf("got %s (%s %s), want %s", j.Verdict, j.Reason, j.Error, tt.want)
			}
			if !j.Verdict.Faulty() || j.Verdict == oracle.Hang {
				return
			}
			if blame, err := o.Blame(t.Context(), tt.c, j); err != nil || !slices.Equal(blame.Switches, tt.needs) {
				t.Errorf("blame %v, %v; want %v", blame.Switches, err, tt.needs)
			}
		})
	}
}

func TestOddsTooFaintForAFewRunsStillGetTheirBlame(t *testing.T) {
	duck := duckdb.New()
	defer duck.Close()
	target, err := oracle.Engine(t.Context(), rewriting{duck, "0.5", "0.62", []string{"c"}}, oracle.EngineOptions{Dialect: sqltext.DuckDB()})
	if err != nil {
		t.Fatal(err)
	}
	c := filtered(coin)
	j := judge(t, &oracle.Oracle{Target: target, Thorough: true}, c)
	if j.Verdict != oracle.WrongDistribution {
		t.Fatalf("got %s (%s)", j.Verdict, j.Reason)
	}
	if blame, err := (&oracle.Oracle{Target: target}).Blame(t.Context(), c, j); err != nil || !slices.Equal(blame.Switches, []string{"c"}) {
		t.Errorf("blame %v, %v; want c", blame.Switches, err)
	}
}

func TestAShortTimeoutDoesNotNarrowTheDialect(t *testing.T) {
	duck := duckdb.New()
	defer duck.Close()
	target, err := oracle.Engine(t.Context(), duck, oracle.EngineOptions{Timeout: time.Nanosecond})
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range plan.AllFeatures() {
		if target.Dialect().Lacks(f.Name) && !sqltext.DuckDB().Lacks(f.Name) {
			t.Errorf("DuckDB is said to lack %s", f.Name)
		}
	}
}

// Only the unoptimized run can judge a native call, and it may be the wrong one of the two.
func TestNativeCallsBlameTheRightSide(t *testing.T) {
	duck := duckdb.New()
	defer duck.Close()
	c := filtered(plan.And(over0, plan.Native("isfinite", plan.Boolean, plan.Lit(plan.Float(1), plan.Double))))
	broken := rewriting{duck, ">", ">=", []string{"a"}}
	for want, e := range map[oracle.Verdict]engine.Engine{oracle.WrongResult: broken, oracle.Inconclusive: inverted{broken}} {
		target, err := oracle.Engine(t.Context(), e, oracle.EngineOptions{Dialect: sqltext.DuckDB()})
		if err != nil {
			t.Fatal(err)
		}
		if j := judge(t, &oracle.Oracle{Target: target}, c); j.Verdict != want {
			t.Errorf("got %s (%s), want %s", j.Verdict, j.Reason, want)
		}
	}
}

func TestOrderCountsWithNativeCalls(t *testing.T) {
	duck := duckdb.New()
	defer duck.Close()
	positive := plan.Column{ID: 2, Name: "positive", Type: plan.Boolean}
	c := onTable(func(scan plan.Node) plan.Node {
		finite := plan.Native("isfinite", plan.Boolean, plan.Lit(plan.Float(1), plan.Double))
		items := []plan.Item{{Col: colA, Expr: plan.Ref(colA)}, {Col: positive, Expr: plan.And(over0, finite)}}
		return &plan.Sort{Input: &plan.Project{Input: scan, Items: items}, Order: []plan.SortKey{{Expr: plan.Ref(positive), Desc: true}}}
	})
	for _, tt := range []struct {
		name string
		e    engine.Engine
		want oracle.Verdict
	}{
		{"ties in another order", rewriting{duck, "NULLS LAST", "NULLS LAST, a DESC", []string{"a"}}, oracle.OK},
		{"the wrong order", rewriting{duck, "DESC", "ASC", []string{"a"}}, oracle.WrongResult},
		{"a reference in the wrong order", inverted{rewriting{duck, "DESC", "ASC", []string{"a"}}}, oracle.OK},
	} {
		target, err := oracle.Engine(t.Context(), tt.e, oracle.EngineOptions{Dialect: sqltext.DuckDB()})
		if err != nil {
			t.Fatal(err)
		}
		if j := judge(t, &oracle.Oracle{Target: target}, c); j.Verdict != tt.want {
			t.Errorf("%s: got %s (%s), want %s", tt.name, j.Verdict, j.Reason, tt.want)
		}
	}
}

// inverted swaps an engine's optimized and unoptimized runs.
type inverted struct{ engine.Engine }

func (i inverted) Run(ctx context.Context, req engine.Request) (engine.Response, error) {
	req.Unoptimized = !req.Unoptimized
	return i.Engine.Run(ctx, req)
}

func ExampleOracle_Judge() {
	dropFilters := optimizer.Rule{Name: "drop_filters", Rewrite: func(_ *optimizer.Context, n plan.Node) plan.Node {
		if f, ok := n.(*plan.Filter); ok {
			return f.Input
		}
		return nil
	}}
	batches := []optimizer.Batch{{Name: "all", Rules: []optimizer.Rule{dropFilters}}}
	o := &oracle.Oracle{Target: oracle.Builtin(batches, optimizer.Options{}, nil)}
	c := filtered(over0) // SELECT a FROM t WHERE a > 0

	j, _ := o.Judge(context.Background(), c, nil)
	blame, _ := o.Blame(context.Background(), c, j)
	fmt.Println(j.Verdict, blame.Switches, j.Reason)
	// Output: wrong-result [drop_filters] 1 row is extra
}

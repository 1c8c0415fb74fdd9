package plan_test

import (
	"bytes"
	"encoding/json"
	"slices"
	"testing"

	"github.com/planfuzz/planfuzz/gen"
	"github.com/planfuzz/planfuzz/oracle/eval"
	"github.com/planfuzz/planfuzz/plan"
)

// forCases checks a property of the first cases of a fixed seed.
func forCases(t *testing.T, count uint64, check func(*plan.Case)) {
	g, err := gen.New(gen.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for index := range count {
		c := g.Case(1, index)
		if check(c); t.Failed() {
			t.Fatalf("case %d:\n%s", index, plan.Format(c.Query))
		}
	}
}

var smallBudget = eval.Options{Budget: 64, MaxRows: 5000}

func TestCasesSurviveJSON(t *testing.T) {
	forCases(t, 400, func(c *plan.Case) {
		back := throughJSON(t, c)
		first, _ := json.Marshal(c)
		second, _ := json.Marshal(back)
		if !bytes.Equal(first, second) || plan.Format(back.Query) != plan.Format(c.Query) {
			t.Errorf("it is read back as\n%s", plan.Format(back.Query))
		}
		for i, e := range plan.Exprs(back.Query) {
			// A subquery equals only itself.
			if old := plan.Exprs(c.Query)[i]; e.Equal(old) == e.HasSubquery() {
				t.Errorf("Equal is wrong for %s and %s", e, old)
			}
		}
	})
}

func TestACopyIsIndependentAndMeansTheSame(t *testing.T) {
	forCases(t, 1000, func(c *plan.Case) {
		twin := plan.IDsAfter(c.Query).Copy(c.Query)
		if err := plan.ValidateQuery(&plan.Join{Kind: plan.CrossJoin, Left: c.Query, Right: twin}); err != nil {
			t.Errorf("the plan and its copy cannot be joined: %v", err)
		}
		if plan.Transform(c.Query, func(n plan.Node) plan.Node { return n }) != c.Query {
			t.Error("a Transform that changes nothing makes a new plan")
		}
		want, err := eval.Run(c.Query, smallBudget)
		if err != nil {
			return
		}
		if got, err := eval.Run(twin, smallBudget); err != nil || got.Failure != want.Failure || !slices.EqualFunc(got.Rows, want.Rows, identicalRows) {
			t.Errorf("the copy gives %v, error %v, and the plan %v", got, err, want)
		}
	})
}

func identicalRows(a, b plan.Row) bool { return slices.EqualFunc(a, b, plan.Value.Identical) }

func TestDerivedPropertiesHoldForEveryAnswer(t *testing.T) {
	checked := 0
	forCases(t, 2000, func(c *plan.Case) {
		plan.Walk(c.Query, func(n plan.Node) {
			if plan.ValidateQuery(n) != nil {
				return // it reads an outer column or CTE
			}
			answers, err := eval.Enumerate(n, smallBudget)
			if err != nil {
				return
			}
			checked++
			if plan.Deterministic(n) && len(answers.Outcomes) > 1 {
				t.Errorf("this is deterministic, but has the answers %v:\n%s", answers.Outcomes, plan.Format(n))
			}
			for _, o := range answers.Outcomes {
				if !plan.Fallible(n) && o.Failure != eval.NoFailure {
					t.Errorf("this is total, but fails with %v:\n%s", o.Err, plan.Format(n))
				}
				if claim := brokenClaim(n, o.Rows); claim != "" {
					t.Errorf("%s does not hold for the answer %v of\n%s", claim, o.Rows, plan.Format(n))
				}
			}
		})
	})
	if checked < 2000 {
		t.Errorf("only %d plans were checked", checked)
	}
}

func brokenClaim(n plan.Node, rows []plan.Row) string {
	props, cols := plan.Derive(n), n.Columns()
	if props.MaxOneRow && len(rows) > 1 {
		return "MaxOneRow"
	}
	for i, c := range cols {
		if props.NotNull.Has(c.ID) && slices.ContainsFunc(rows, func(row plan.Row) bool { return row[i].IsNull() }) {
			return "NotNull of " + c.String()
		}
	}
	for _, k := range props.Keys {
		seen := map[string]bool{}
		for _, row := range rows {
			var values plan.Row
			for i, c := range cols {
				if k.Cols.Has(c.ID) {
					values = append(values, c.Type.Fold(row[i]))
				}
			}
			key := string(plan.AppendKey(nil, values...))
			if seen[key] && (!k.NullsRepeat || !slices.ContainsFunc(values, plan.Value.IsNull)) {
				return "a key"
			}
			seen[key] = true
		}
	}
	return ""
}

// What the generator never writes is never tested on an engine.
func TestTheGeneratorUsesTheWholeLanguage(t *testing.T) {
	seen := map[string]bool{string(plan.OpNative): true} // which needs an engine's catalog
	forCases(t, 5000, func(c *plan.Case) {
		for _, feature := range plan.Features(c) {
			if !slices.ContainsFunc(plan.AllFeatures(), func(f plan.FeatureInfo) bool { return f.Name == feature }) {
				t.Errorf("the feature %s is not listed", feature)
			}
		}
		plan.Walk(c.Query, func(n plan.Node) {
			seen[goName(n)] = true
			for _, e := range plan.Exprs(n) {
				e.Walk(func(e *plan.Expr) { seen[string(e.Op())] = true })
			}
			if w, ok := n.(*plan.Window); ok {
				for _, call := range w.Aggs {
					seen[string(call.Func)] = true
				}
			} else if a, ok := n.(*plan.Aggregate); ok {
				for _, call := range a.Aggs {
					seen[string(call.Func)] = true
				}
			}
		})
	})
	want := slices.Concat(declaredOperators(t), declaredConstants(t, "Op"), declaredConstants(t, "AggFunc"))
	for _, f := range plan.Functions() {
		want = append(want, string(f.Op))
	}
	if missing := slices.DeleteFunc(want, func(name string) bool { return seen[name] }); len(missing) > 0 {
		t.Errorf("no case has %v", missing)
	}
}

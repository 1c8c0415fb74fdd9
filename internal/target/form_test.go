//go:build cgo

package target

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/gen"
	"github.com/planfuzz/planfuzz/internal/engines"
	"github.com/planfuzz/planfuzz/internal/engines/postgres/pgtest"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/internal/worker/enginetest"
	"github.com/planfuzz/planfuzz/plan"
)

// formed returns a case that has the feature, on a table with types that a driver must be told of.
func formed(f plan.Feature, pauses bool) *plan.Case {
	table := &plan.Table{
		Name:    "t",
		Columns: []plan.TableColumn{{Name: "a", Type: plan.Integer}, {Name: "b", Type: plan.Varchar}, {Name: "c", Type: plan.Double}},
		Rows:    []plan.Row{{plan.Int(1), plan.Text("1"), plan.Float(1)}, {plan.Int(2), plan.Null(), plan.Float(0.5)}, {{}, {}, {}}},
	}
	var ids plan.IDs
	scan := ids.Scan(table)
	a, two := plan.Ref(scan.Cols[0]), plan.Lit(plan.Int(2), plan.Integer)
	picked := plan.Call(plan.OpLe, a, two)
	c := &plan.Case{Tables: []*plan.Table{table}, Query: plan.Where(scan, picked), Form: plan.Form(f)}
	switch {
	case f == "transaction":
		c.Form, table.Past = "", []plan.Event{{Kind: plan.Begun, At: 1}}
	case f == "prepared" && pauses:
		table.Past = []plan.Event{{Kind: plan.Prepared, At: 1}}
	case f == "delete":
		c.Query = plan.Where(scan, plan.Call(plan.OpIsNotTrue, picked))
	case f == "update":
		// A second run on the same rows would give another answer.
		next := plan.Call(plan.OpCase, picked, plan.Call(plan.OpAdd, a, plan.Lit(plan.Int(1), plan.Integer)), a)
		c.Query = &plan.Project{Input: scan, Items: []plan.Item{{Col: ids.Column("a", plan.Integer), Expr: next}}}
	}
	return c
}

var formFeatures = []plan.Feature{"prepared", "insert", "delete", "update", "transaction"}

func TestEachRunOfAFormStartsFromTheSameRows(t *testing.T) {
	for name, spec := range map[string]func(*testing.T) Spec{
		"duckdb":     func(*testing.T) Spec { return Spec{Name: "duckdb"} },
		"wheel":      func(t *testing.T) Spec { return Spec{Name: "duckdb-python", Python: enginetest.Python(t, "duckdb")} },
		"sqlite":     func(*testing.T) Spec { return Spec{Name: "sqlite"} },
		"datafusion": func(t *testing.T) Spec { return Spec{Name: "datafusion", Python: enginetest.Python(t, "datafusion")} },
		"postgres":   func(t *testing.T) Spec { return Spec{Name: "postgres@" + pgtest.Prefix(t)} },
		"datafusion-rust": func(t *testing.T) Spec {
			enginetest.Require(t, "PLANFUZZ_DATAFUSION_RUST", "ci/rust --env")
			return Spec{Name: "datafusion-rust"}
		},
		"shell": func(t *testing.T) Spec {
			enginetest.Require(t, "PLANFUZZ_DUCKDB_SHELL", "ci/engines")
			return Spec{Name: "duckdb-shell@" + os.Getenv("PLANFUZZ_DUCKDB_SHELL")}
		},
	} {
		t.Run(name, func(t *testing.T) {
			j := inProcess(t, spec(t)).Judge
			d, judged := j.Target.Dialect(), 0
			for _, f := range formFeatures {
				if d.Lacks(f) {
					continue
				}
				c := formed(f, !d.Lacks("past"))
				// A thorough verdict takes the unoptimized run too, and a shrinker's next case is the plain SELECT.
				for _, c := range []*plan.Case{c, {Tables: c.Tables, Query: c.Query}} {
					got, err := j.Ask(t.Context(), judge.Question{Case: c, Effort: judge.Thorough, Trace: true})
					if err != nil || got.Verdict != judge.OK {
						t.Errorf("%s, form %q: %s %s %s (%v)", f, c.Form, got.Verdict, got.Reason, got.Error, err)
					}
				}
				steps, err := j.Steps(t.Context(), c, nil)
				cannotTell := strings.HasPrefix(name, "datafusion") && f == "prepared"
				if err != nil || (len(steps) == 0) != cannotTell || len(steps) > 0 && steps[len(steps)-1].Failed {
					t.Errorf("%s: the steps are %v (%v)", f, steps, err)
				}
				judged++
			}
			if judged < 3 {
				t.Errorf("only %d forms are expressed", judged)
			}
		})
	}
}

// A statement that is misprinted is refused, or disagrees with the evaluator without the optimizer too.
func TestGeneratedFormsMeanTheirPlans(t *testing.T) {
	for name, spec := range map[string]func(*testing.T) Spec{
		"sqlite":   func(*testing.T) Spec { return Spec{Name: "sqlite"} },
		"postgres": func(t *testing.T) Spec { return Spec{Name: "postgres@" + pgtest.Prefix(t)} },
	} {
		t.Run(name, func(t *testing.T) {
			j := inProcess(t, spec(t)).Judge
			for _, f := range slices.DeleteFunc(slices.Clone(formFeatures), j.Target.Dialect().Lacks) {
				g, err := gen.New(gen.Options{
					Dialect: j.Target.Dialect(), Restores: true, Focus: []plan.Feature{f}, Without: []plan.Feature{"large"}, PerDatabase: 2,
				})
				if err != nil {
					t.Fatal(err)
				}
				for i := range uint64(40) {
					c := g.Case(1, i)
					got, err := j.Ask(t.Context(), judge.Question{Case: c, Effort: judge.Thorough})
					if err = cmp.Or(err, plan.Validate(c)); err != nil || got.Verdict == judge.Unsupported || got.Verdict == judge.ReferenceDisagreement {
						t.Errorf("%s, case %d: %s %s (%v)", f, i, got.Verdict, got.Reason, err)
					}
				}
			}
		})
	}
}

func TestAnErrorDoesNotEndTheSetupsTransaction(t *testing.T) {
	_, target := engines.Target("duckdb")
	e := target.Embedded()
	defer e.Close()
	req := engine.Request{Setup: []string{"CREATE TABLE t (a VARCHAR)", "BEGIN", "INSERT INTO t VALUES ('x')"}, SQL: "SELECT a::INT FROM t"}
	if _, err := e.Run(t.Context(), req); err == nil {
		t.Fatal("the cast does not fail")
	}
	req.SQL = "SELECT a FROM t"
	if resp, err := e.Run(t.Context(), req); err != nil || len(resp.Answers[0]) != 1 {
		t.Errorf("got %v (%v), want one row", resp.Answers, err)
	}
}

// silent is an engine that describes itself as a worker of an older release does.
type silent struct{ engine.Engine }

func (s silent) Describe(ctx context.Context) (engine.Info, error) {
	info, err := s.Engine.Describe(ctx)
	info.Restores = false
	return info, err
}

func TestAWorkerGetsNoFormUnasked(t *testing.T) {
	_, embedded := engines.Target("sqlite")
	e := embedded.Embedded()
	defer e.Close()
	target, err := judge.Engine(t.Context(), silent{e}, judge.EngineOptions{})
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range formFeatures {
		if target.Dialect().Check(formed(f, false)) == nil {
			t.Errorf("it would be sent %s", f)
		}
	}
}

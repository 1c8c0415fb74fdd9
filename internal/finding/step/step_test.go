package step_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/engine/duckdb"
	"github.com/planfuzz/planfuzz/gen"
	"github.com/planfuzz/planfuzz/internal/finding/step"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/internal/target"
	"github.com/planfuzz/planfuzz/internal/worker/enginetest"
	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/rules"
)

// find returns the guilty step of c, and false if c passes.
func find(t *testing.T, j *judge.Judge, c *plan.Case) (step.Result, bool) {
	t.Helper()
	fault, err := j.Ask(t.Context(), judge.Question{Case: c})
	if err != nil {
		t.Fatal(err)
	}
	if !fault.Verdict.Faulty() {
		return step.Result{}, false
	}
	blame, err := j.Blame(t.Context(), c, fault, judge.Normal)
	if err != nil {
		t.Fatal(err)
	}
	result, err := step.Find(t.Context(), j, c, fault, blame.Switches, nil)
	if err != nil {
		t.Fatal(err)
	}
	return result, true
}

// The cases are as generated, not shrunk, so many innocent rules fire on them.
func TestItNamesThePlantedRule(t *testing.T) {
	batches := rules.Batches()
	sound := &judge.Judge{Target: judge.Builtin(batches, optimizer.Options{}, nil)}
	seen, named := map[string]bool{}, 0
	cases, err := gen.New(gen.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for index := range uint64(500) {
		c := cases.Case(1, index)
		got, err := sound.Ask(t.Context(), judge.Question{Case: c, Effort: judge.Quick})
		if err != nil {
			t.Fatal(err)
		}
		for _, guard := range got.Held {
			if seen[guard] {
				continue
			}
			faulty := judge.Builtin(batches, optimizer.Options{Faults: []string{guard}}, nil)
			result, fails := find(t, &judge.Judge{Target: faulty}, c)
			if !fails {
				continue
			}
			seen[guard] = true
			if strings.HasPrefix(guard, result.Rule+"/") {
				named++
			} else {
				t.Logf("case %d, %s: named %s (%s)", index, guard, result.Rule, result.Basis)
			}
		}
	}
	t.Logf("named the planted rule for %d of %d guards", named, len(seen))
	if len(seen) < 20 || named*10 < len(seen)*9 {
		t.Error("want 9 in 10, of 20 guards or more")
	}
}

func onEngine(t *testing.T, e engine.Engine, second engine.Engine) *judge.Judge {
	t.Helper()
	t.Cleanup(func() { e.Close() })
	subject, err := judge.Engine(t.Context(), e, judge.EngineOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return &judge.Judge{Target: subject, Second: second}
}

func onBuild(t *testing.T, spec target.Spec) *judge.Judge {
	t.Helper()
	e, err := spec.Open(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	second := duckdb.New()
	t.Cleanup(func() { second.Close() })
	return onEngine(t, e, second)
}

// want checks the step of a known bug, and a piece of its diff.
func want(t *testing.T, j *judge.Judge, name, rule, basis, diff string) {
	t.Helper()
	f, err := corpus.Read("../../../corpus/cases/known/" + name + ".sql")
	if err != nil {
		t.Fatal(err)
	}
	got, fails := find(t, j, f.Case)
	if !fails || got.Rule != rule || got.Basis != basis || !strings.Contains(got.Diff, diff) {
		t.Errorf("%s: got %q (%s), want %q (%s) with %q in\n%s", name, got.Rule, got.Basis, rule, basis, diff, got.Diff)
	}
}

func TestOnDuckDB(t *testing.T) {
	j := onEngine(t, duckdb.New(), nil)
	want(t, j, "duckdb/signed_zero_filter_pushdown_5", "filter_pushdown", step.Proved, "FILTER")
	want(t, j, "duckdb/join_filter_below_top_n", "join_filter_pushdown", step.Proved, "")
}

func TestOnNativeDataFusion(t *testing.T) {
	enginetest.Require(t, "PLANFUZZ_DATAFUSION_RUST", "ci/rust --env")
	j := onBuild(t, target.Spec{Name: "datafusion-rust"})
	want(t, j, "datafusion/right_join_padding_filtered_3", "FilterPushdown", step.Proved, "IS NULL AND")
	// The plan's text does not say whether a join matches NULLs.
	want(t, j, "datafusion/null_safe_join_reordered", "eliminate_cross_join", step.Proved, "")
	// A stable sort hides the lost key until a later step makes it a top-k.
	want(t, j, "datafusion/unique_nulls_not_merged_3", "eliminate_duplicated_expr", step.Suspected, "Sort")
	want(t, j, "datafusion/exists_offset_dropped", "decorrelate_predicate_subquery", step.Suspected, "Limit")
	// The window forces this rule on. Any query takes it, but not to add a sort.
	want(t, j, "datafusion/subquery_order_dropped", "EnsureRequirements", step.Suspected, "SortExec")
	want(t, j, "datafusion/distinct_on_repeated_key", "replace_distinct_aggregate", step.Proved, "failed")
	want(t, j, "datafusion/grouped_min_nan", "", step.Outside, "")
}

// This worker cannot switch or stop at a physical rule, and three others take the blame.
func TestOnPythonDataFusion(t *testing.T) {
	j := onBuild(t, target.Spec{Name: "datafusion", Python: enginetest.Python(t, "datafusion")})
	want(t, j, "datafusion/right_join_padding_filtered_3", "FilterPushdown", step.Suspected, "IS NULL AND")
	// The rules that merge projections and aggregates act on these too, as on any query.
	want(t, j, "datafusion/except_all_counts", "", step.Outside, "")
	want(t, j, "datafusion/grouped_min_nan", "", step.Outside, "")
	want(t, j, "datafusion/exists_over_aggregate", "decorrelate_predicate_subquery", step.Suspected, "LeftSemi")
}

// stepless is an engine that ignores a request for steps, as a foreign worker may.
type stepless struct{ engine.Engine }

func (e stepless) Run(ctx context.Context, req engine.Request) (engine.Response, error) {
	req.Steps = false
	return e.Engine.Run(ctx, req)
}

func TestWithoutStepsOnlyALoneSwitchIsSuspected(t *testing.T) {
	j := onEngine(t, stepless{duckdb.New()}, nil)
	want(t, j, "duckdb/signed_zero_filter_pushdown", "filter_pushdown", step.Suspected, "")
	want(t, j, "duckdb/signed_zero_filter_pushdown_5", "", "", "")
}

func TestDiff(t *testing.T) {
	if got, want := step.Diff("a\nb", "a\nc\n"), "@@ -1,2 +1,2 @@\n a\n-b\n+c\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAmongPicksTheNearestChange(t *testing.T) {
	steps := []engine.Step{{Plan: "a\nb"}, {Rule: "r", Plan: "x\nb"}, {Rule: "r", Plan: "x\ny"}}
	if at := (step.Result{Rule: "r", Diff: step.Diff("b", "y")}).Among(steps); at != 2 {
		t.Errorf("got step %d, want 2", at)
	}
}

// listing is an engine that notes whose steps it is asked for.
type listing struct {
	engine.Engine
	queries []string
}

func (e *listing) Run(ctx context.Context, req engine.Request) (engine.Response, error) {
	if req.Steps {
		e.queries = append(e.queries, req.SQL)
	}
	return e.Engine.Run(ctx, req)
}

func TestTheFirstWrongStepOfDuckDBTakesNoListOfTheCasesPlans(t *testing.T) {
	e := &listing{Engine: duckdb.New()}
	j := onEngine(t, e, nil)
	f, err := corpus.Read("../../../corpus/cases/known/duckdb/signed_zero_filter_pushdown_5.sql")
	if err != nil {
		t.Fatal(err)
	}
	fault, err := j.Ask(t.Context(), judge.Question{Case: f.Case})
	if err != nil {
		t.Fatal(err)
	}
	first, err := step.First(t.Context(), j, f.Case, fault, nil)
	if first != "filter_pushdown" || err != nil || !slices.Equal(e.queries, []string{"SELECT 1"}) {
		t.Errorf("got %q, %v, from the steps of %q", first, err, e.queries)
	}
}

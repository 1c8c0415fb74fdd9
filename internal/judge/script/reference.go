package script

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/internal/sqlread/outline"
	"github.com/planfuzz/planfuzz/internal/worker/errtext"
	"github.com/planfuzz/planfuzz/plan"
)

// joinSwitches are the engines' names for filter pushdown and join order,
// without which a list of tables is a cross product.
var joinSwitches = []string{
	"filter_pushdown", "join_order",
	"push_down_filter", "eliminate_cross_join", "extract_equijoin_predicate",
	"PushDownPredicates", "PushPredicateThroughJoin", "ReorderJoin",
}

// referenceRows chooses the reference and returns its answer. The note says why
// that is not the unoptimized run, or why there is none.
func (t *trial) referenceRows(ctx context.Context, got []plan.Row) (want []plan.Row, note string, failure *engine.Error) {
	support, note := t.Support, "the unoptimized run timed out"
	if support == nil {
		want, failure = t.recall(ctx, t.reference, t.c)
		support = joinSwitches
		switch {
		case failure == nil:
			return want, "", nil
		case failure.Kind != engine.Timeout:
			note = "the unoptimized run fails (" + errtext.Line(failure.Message) + ")"
		case t.quick():
			return nil, note, failure // a cut has made the query slow
		default:
			t.Support, t.last.support = support, support
		}
		if len(judge.Without(t.info.Switches, support)) == len(t.info.Switches) || t.build(ctx) != nil {
			return nil, note, failure
		}
	}
	start := time.Now()
	t.reference = t.supported(support)
	want, failure = t.recall(ctx, t.reference, t.c)
	if failure != nil {
		return nil, note + ", and it gives no answer with filter pushdown and join order on either", failure
	}
	// An engine that can order joins without moving filters has fewer faults to share that way.
	alone := []string{"join_order"}
	if len(t.Support) > 1 && slices.Contains(t.info.Switches, alone[0]) && t.varies == "" && t.same(got, want) && !t.quick() {
		narrow := t.supported(alone)
		narrow.Timeout = min(narrow.Timeout, narrow.Timeout/5+4*time.Since(start))
		answer, failure := t.recall(ctx, narrow, t.c)
		if failure == nil && !t.same(got, answer) {
			t.reference, want, support = narrow, answer, alone
			t.Support, t.last.support = alone, alone
		}
	}
	if len(support) == 1 {
		return want, note + ", so the reference ran with join order on", nil
	}
	return want, note + ", so the reference ran with filter pushdown and join order on", nil
}

// supported returns the reference with only these switches on.
func (t *trial) supported(on []string) *judge.Runner {
	return t.reference.With("the reference", func(req *engine.Request) {
		req.Unoptimized, req.Off = false, judge.Without(t.info.Switches, on)
	})
}

// secondOpinion holds an answer against the second engine, if that is sure to
// read the script in the same way and agrees with itself, optimized or not.
func (t *trial) secondOpinion(ctx context.Context, got []plan.Row) (j judge.Judgement, ok bool) {
	if t.varies != "" || t.opaque != "" || t.Support != nil {
		return j, false
	}
	second := t.SecondOpinion(ctx, t.c, true)
	if second == nil || t.info.Dialect == second.Info().Dialect && !t.timeless(ctx) || t.Front.Portable(ctx, t.c, t.info.Dialect) != nil {
		return j, false
	}
	t.reference = second
	want, failure := t.recall(ctx, second, t.c)
	if failure != nil || !sameKinds(got, want) {
		return j, false
	}
	j = t.compare(ctx, got, want)
	if j.Verdict.Faulty() {
		optimized, failure := second.With(second.Name, func(req *engine.Request) { req.Unoptimized = false }).Once(ctx)
		if failure != nil || len(optimized) != len(want) || len(t.top.Limits()) == 0 && !t.SameBag(optimized, want) {
			return j, false
		}
	}
	j.Reference, j.Reason = judge.BySecondEngine, strings.Trim(j.Reason+"; the reference is "+second.Name, "; ")
	return j, true
}

// timelessCalls are the functions, types and keywords ahead of a bracket that
// have meant the same in every release of DuckDB.
var timelessCalls = words(`select from where and or not in exists any all some as on using join lateral by having qualify
	over filter values union except intersect distinct when then else case between like is materialized rollup cube sets
	limit offset key unique cast try_cast decimal numeric varchar struct row
	count sum min max avg bool_and bool_or string_agg list array_agg first last arg_min arg_max grouping count_if
	row_number rank dense_rank ntile lag lead first_value last_value nth_value
	coalesce nullif ifnull if abs lower upper length len ascii starts_with contains unnest range generate_series`)

// timeless reports whether an older DuckDB is sure to read the script as the
// embedded one does. Division by zero and many functions have changed.
func (t *trial) timeless(ctx context.Context) bool {
	statements, defined := []outline.Seq{t.top.All}, map[string]bool{}
	for _, text := range t.c.Setup {
		s, err := t.reader.Read(ctx, text)
		if _, name := s.Object(); err != nil || len(name) == 0 {
			return false
		} else {
			statements, defined[name.Last().Name()] = append(statements, s), true
		}
	}
	ok := true
	for _, s := range statements {
		outline.Visitor{Run: func(run outline.Seq, scope outline.Scope) {
			for i, n := range run {
				alias := scope.Clause == "FROM" && run.At(i-1).Is("(", "AS")
				called := run.At(i+1).Is("(") && n.Name() != "" && !alias && !defined[n.Name()]
				cast := n.Is("::", "AS") && run.At(i+1).Is("VARCHAR", "TEXT", "STRING", "JSON", "VARIANT")
				ok = ok && (!called || timelessCalls[n.Name()]) && !cast &&
					!n.Is("/", "//", "%", "||", "->", "->>", "INTERVAL", "COLLATE", "TIMESTAMPTZ", "PIVOT", "UNPIVOT")
			}
		}}.Walk(s)
	}
	return ok
}

// sameKinds reports whether two engines gave each column the same kind of value.
func sameKinds(a, b []plan.Row) bool {
	kinds := map[int]plan.Kind{}
	for _, row := range slices.Concat(a, b) {
		for i, v := range row {
			if kind, seen := kinds[i]; !v.IsNull() && seen && kind != v.Kind() {
				return false
			} else if !v.IsNull() {
				kinds[i] = v.Kind()
			}
		}
	}
	return len(a) == 0 || len(b) == 0 || len(a[0]) == len(b[0])
}

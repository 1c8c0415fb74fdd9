package script

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/sqlread/outline"
	"github.com/planfuzz/planfuzz/internal/worker/errtext"
	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/plan"
)

// joinSwitches are the engines' names for filter pushdown and join order,
// without which a list of tables is a cross product.
var joinSwitches = []string{
	"filter_pushdown", "join_order",
	"push_down_filter", "eliminate_cross_join", "extract_equijoin_predicate",
	"PushDownPredicates", "PushPredicateThroughJoin", "ReorderJoin",
}

func without(switches, kept []string) []string {
	return slices.DeleteFunc(slices.Clone(switches), func(s string) bool { return slices.Contains(kept, s) })
}

// CrutchesOf returns the switches that stay on in every run of c, because its
// unoptimized run is known to time out. They cannot be blamed.
func (j *Judge) CrutchesOf(c *plan.Case) []string {
	if j.Crutches == nil && j.last.isOf(c) {
		return j.last.crutches
	}
	return j.Crutches
}

// referenceRows chooses the reference and returns its answer. The note says why
// that is not the unoptimized run, or why there is none.
func (t *trial) referenceRows(ctx context.Context, got []plan.Row) (want []plan.Row, note string, failure *engine.Error) {
	crutches, note := t.CrutchesOf(t.c), "the unoptimized run timed out"
	if t.reference = t.unoptimized(); crutches == nil {
		if want, failure = t.reference.recall(ctx, t.c); failure == nil {
			return want, "", nil
		}
		if crutches = joinSwitches; failure.Kind != engine.Timeout {
			note = "the unoptimized run fails (" + errtext.Line(failure.Message) + ")"
		} else if t.hasty() {
			return nil, note, failure // a cut has made the query slow
		} else {
			t.last.crutches = crutches
		}
		if len(without(t.info.Switches, crutches)) == len(t.info.Switches) || t.build(ctx) != nil {
			return nil, note, failure
		}
	}
	with := func(on []string) runner {
		return t.runner(t.Engine, "the reference", engine.Request{Off: without(t.info.Switches, on), Settings: t.c.Settings})
	}
	start := time.Now()
	t.reference = with(crutches)
	if want, failure = t.reference.recall(ctx, t.c); failure != nil {
		return nil, note + ", and it gives no answer with filter pushdown and join order on either", failure
	}
	// DuckDB can order joins without moving filters, which leaves it fewer faults to share.
	alone := []string{"join_order"}
	if len(t.CrutchesOf(t.c)) > 1 && slices.Contains(t.info.Switches, alone[0]) && t.varies == "" && t.same(got, want) && !t.hasty() {
		narrow := with(alone)
		narrow.timeout = min(t.Timeout, t.Timeout/5+4*time.Since(start))
		if rows, failure := narrow.recall(ctx, t.c); failure == nil && !t.same(got, rows) {
			t.reference, want, crutches, t.last.crutches = narrow, rows, alone, alone
		}
	}
	if len(crutches) == 1 {
		return want, note + ", so the reference ran with join order on", nil
	}
	return want, note + ", so the reference ran with filter pushdown and join order on", nil
}

// secondOpinion holds an answer against the embedded DuckDB, if that is sure to
// read the script in the same way and agrees with itself, optimized or not.
func (t *trial) secondOpinion(ctx context.Context, got []plan.Row) (j oracle.Judgement, ok bool) {
	if t.Second == nil || t.err != nil || t.varies != "" || t.opaque != "" || t.CrutchesOf(t.c) != nil ||
		t.info.Dialect == "duckdb" && !t.timeless(ctx) || t.Front.Portable(ctx, t.c, t.info.Dialect) != nil {
		return j, false
	}
	info, err := t.Second.Describe(ctx)
	if t.err = err; err != nil {
		return j, false
	}
	t.reference = t.runner(t.Second, "DuckDB "+info.Version, engine.Request{Unoptimized: true})
	want, failure := t.reference.recall(ctx, t.c)
	if failure != nil || !sameKinds(got, want) {
		return j, false
	}
	if j = t.compare(ctx, got, want); j.Verdict.Faulty() {
		optimized, failure := t.runner(t.Second, "", engine.Request{}).once(ctx, t.c)
		if failure != nil || len(optimized) != len(want) || len(t.top.Limits()) == 0 && !t.sameBag(optimized, want) {
			return j, false
		}
	}
	j.Reason = strings.Trim(fmt.Sprintf("%s; the reference is %s", j.Reason, t.reference.name), "; ")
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

package gen_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/gen"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/plan/sqltext"
	"github.com/planfuzz/planfuzz/shrink"
)

func nativeCallCases(t *testing.T, n int) []*plan.Case {
	call := func(name string, form plan.NativeForm, result plan.Type, params ...plan.Type) engine.Function {
		return engine.Function{Name: string(plan.NativeAgg(name, form)), Params: params, Result: result}
	}
	catalog := []engine.Function{
		call("corr", plan.AnyOrder, plan.Double, plan.Double, plan.Double),
		call("list", plan.InOrder, plan.ListOf(plan.Integer), plan.Integer),
		call("mode", plan.WithinGroup, plan.Integer, plan.Integer),
		call("ntile", plan.OverWindow, plan.BigInt, plan.BigInt),
	}
	var all []*plan.Case
	for _, focus := range [][]plan.Feature{{"native", "aggregate"}, {"native", "window_frame", "date"}} {
		opt := gen.Options{Dialect: sqltext.DuckDB(), Functions: slices.Concat(functions, catalog), Focus: focus, PerDatabase: 4}
		all = append(all, cases(t, opt, n)...)
	}
	return all
}

func TestEachFormOfCallIsWrittenAndReadBack(t *testing.T) {
	missing := []string{"corr(DISTINCT ", "list(", "mode() WITHIN GROUP (", " IGNORE NULLS)", "' DAY ", "END PRECEDING", "LAST) OVER ("}
	for _, c := range nativeCallCases(t, 300) {
		if slices.Contains(plan.Features(c), "native") && !plan.Deterministic(c.Query) {
			t.Errorf("a native call in a query with several answers:\n%s", plan.Format(c.Query))
		}
		var read plan.Case
		if err := read.UnmarshalJSON(encode(t, c)); err != nil || !bytes.Equal(encode(t, &read), encode(t, c)) {
			t.Fatalf("the case does not read back: %v\n%s", err, plan.Format(c.Query))
		}
		sql, err := sqltext.DuckDB().Query(c)
		if err != nil {
			t.Fatal(err)
		}
		missing = slices.DeleteFunc(missing, func(text string) bool { return strings.Contains(sql, text) })
	}
	if len(missing) > 0 {
		t.Errorf("no case has %q", missing)
	}
}

func TestCallsThatDoNotMatterShrinkToPlainOnes(t *testing.T) {
	for _, c := range nativeCallCases(t, 12) {
		features := plan.Features(c)
		grouped := func(c *plan.Case) bool {
			has := plan.Features(c)
			return slices.Contains(has, "aggregate") || slices.Contains(has, "window")
		}
		if !grouped(c) || !slices.Contains(features, "native") {
			continue
		}
		small := shrink.Minimize(t.Context(), c, func(c *plan.Case) bool { return grouped(c) && plan.Deterministic(c.Query) })
		if slices.Contains(plan.Features(small), "native") {
			t.Errorf("a native call is left in\n%s", plan.Format(small.Query))
		}
	}
}

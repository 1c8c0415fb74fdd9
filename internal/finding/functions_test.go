//go:build cgo

package finding_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/internal/finding"
	"github.com/planfuzz/planfuzz/internal/finding/findingtest"
	"github.com/planfuzz/planfuzz/plan"
)

func aggregateCall(name string) *plan.Case {
	return onTable(func(n plan.Node) plan.Node {
		call := plan.Agg{Func: plan.NativeAgg(name, plan.AnyOrder), Args: []*plan.Expr{plan.Ref(column)}, Col: plan.Column{ID: 2, Name: "x", Type: plan.Integer}}
		return &plan.Aggregate{Input: n, Aggs: []plan.Agg{call}}
	})
}

// withBroken returns a pipeline on DuckDB with [findingtest.Broken] functions.
func withBroken(t *testing.T, broken map[string]string) *finding.Pipeline {
	e := &findingtest.Broken{}
	p := onFaultyEngine(t, e.Spoil)
	opt, err := p.GeneratorOptions(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	p.Functions, e.Functions = opt.Functions, broken
	return p
}

func TestAFindingCoversJustTheFunctionsThatItFailsWith(t *testing.T) {
	for _, test := range []struct {
		calling           func(string) *plan.Case
		own, alike, other string
	}{
		{findingtest.Calling, "cbrt", "degrees", "radians"},
		{aggregateCall, "bit_and", "bit_or", "bit_xor"},
	} {
		broken := map[string]string{test.own: "top_n", test.alike: "top_n", test.other: "join_order"}
		p := withBroken(t, broken)
		found := process(t.Context(), t, p, test.calling(test.own)).Finding
		if want := []string{test.own, test.alike}; found == nil || !slices.Equal(found.FailsWith, want) {
			t.Fatalf("got %+v, want it to fail with %q", found, want)
		}
		data, err := found.Marshal()
		if err != nil {
			t.Fatal(err)
		}
		saved, err := corpus.Parse("known.sql", data)
		if err != nil {
			t.Fatal(err)
		}
		isRepeat := func(known *finding.Bug, name string) bool {
			p.Bugs = func() []*finding.Bug { return []*finding.Bug{known} }
			return process(t.Context(), t, p, test.calling(name)).Repeat == known
		}

		broken[test.other] = "top_n"
		if known := learn(t, p, saved).Bug; !isRepeat(known, test.alike) || isRepeat(known, test.other) {
			t.Errorf("%s must be a repeat of %s, and %s, which broke later, must not", test.alike, test.own, test.other)
		}
		delete(broken, test.alike)
		known := learn(t, p, saved).Bug
		broken[test.alike] = "top_n"
		if isRepeat(known, test.alike) {
			t.Errorf("%s is taken for %s, though the known case passed with it", test.alike, test.own)
		}
	}
}

func TestAFindingOfOneFunctionListsNone(t *testing.T) {
	f := process(t.Context(), t, withBroken(t, map[string]string{"cbrt": "top_n"}), findingtest.Calling("cbrt")).Finding
	if f == nil || f.FailsWith != nil {
		t.Errorf("got %+v", f)
	}
}

func TestAFunctionThatFailsInAnotherWayIsAFindingOfItsOwn(t *testing.T) {
	p := withBroken(t, map[string]string{"cbrt": "top_n", "degrees": "crash", "radians": "join_order", "tanh": "join_order"})
	var bugs []*finding.Bug
	var met []string
	p.Bugs = func() []*finding.Bug { return bugs }
	p.Strayed = func(out finding.Outcome) error {
		if f := out.Finding; f != nil {
			bugs, met = append(bugs, &finding.Bug{Cause: f.Cause}), append(met, fmt.Sprint(f.Verdict, f.FailsWith))
		}
		return nil
	}
	process(t.Context(), t, p, findingtest.Calling("cbrt"))
	if want := []string{"wrong-result[atanh radians tanh]", "crash[]"}; !slices.Equal(met, want) {
		t.Errorf("got %q, want %q", met, want)
	}
}

func TestAKnownCaseDoesNotTakeAFindingThatListsMore(t *testing.T) {
	p := withBroken(t, map[string]string{"cbrt": "top_n", "degrees": "top_n"})
	found := process(t.Context(), t, p, findingtest.Calling("cbrt")).Finding
	older := *found.File
	older.FailsWith = nil
	for f, want := range map[*corpus.File]bool{found.File: true, &older: false} {
		if same, err := p.Is(t.Context(), learn(t, p, f).Bug, &found.Cause, found.ID, true); same != want || err != nil {
			t.Errorf("a known case that fails with %q: got %v, %v", f.FailsWith, same, err)
		}
	}
}

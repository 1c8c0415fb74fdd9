//go:build cgo

package finding_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/finding"
	"github.com/planfuzz/planfuzz/plan"
)

func built(req engine.Request, word string) bool {
	return slices.ContainsFunc(req.Setup, func(statement string) bool { return strings.Contains(statement, word) })
}

func onStoredIndex(query func(scan plan.Node) plan.Node) *plan.Case {
	c := onTable(query)
	c.Tables[0].Past = []plan.Event{{Kind: plan.Indexed, Column: "a"}, {Kind: plan.Reopened, At: 4}}
	return c
}

// readsIndex reports whether a query reaches a stored index: by the rule if it has the word, and else by filter_pushdown.
func readsIndex(req engine.Request, word, rule string) bool {
	if !has(req, word) {
		rule = "filter_pushdown"
	}
	return built(req, "ATTACH") && built(req, "INDEX") && on(req, rule)
}

func TestAFaultOfAStoredIndexIsOneBugWhicheverWayLeadsThere(t *testing.T) {
	var faults int
	p := onFaultyEngine(t, func(req engine.Request, resp *engine.Response) error {
		reached := on(req, "filter_pushdown") && !has(req, "DISTINCT") || on(req, "join_order") && has(req, "DISTINCT")
		if built(req, "ATTACH") && built(req, "INDEX") && reached || has(req, "OFFSET") && on(req, "filter_pushdown") {
			faults++
			resp.Answers[0] = nil
		}
		return nil
	})
	scan := func(n plan.Node) plan.Node { return n }
	known := &finding.Bug{Cause: process(t.Context(), t, p, onStoredIndex(scan)).Finding.Cause}
	p.Bugs = func() []*finding.Bug { return []*finding.Bug{known} }
	p.LookCloser = func(*finding.Bug) bool { return true } // the shrunk case would need the same structure
	faults = 0
	if out := process(t.Context(), t, p, onStoredIndex(distinct)); out.Repeat != known || faults > 1 {
		t.Errorf("by another rule, got %+v after %d wrong answers", out, faults)
	}
	// This case has the known bug too, and fails without its past.
	if f := process(t.Context(), t, p, onStoredIndex(skipOne)).Finding; f == nil || !slices.Contains(f.Needs, "an OFFSET") {
		t.Errorf("another bug on the same table is hidden: got %+v", f)
	}
}

func TestAStoredIndexDoesNotHideTheBugOfARareConstructOnIt(t *testing.T) {
	p := onFaultyEngine(t, func(req engine.Request, resp *engine.Response) error {
		if readsIndex(req, "OFFSET", "top_n") {
			resp.Answers[0] = nil
		}
		return nil
	})
	known := &finding.Bug{Cause: process(t.Context(), t, p, onStoredIndex(distinct)).Finding.Cause}
	p.Bugs = func() []*finding.Bug { return []*finding.Bug{known} }
	if f := process(t.Context(), t, p, onStoredIndex(skipOne)).Finding; f == nil || !slices.Equal(f.Blame, []string{"top_n"}) {
		t.Errorf("got %+v", f)
	}
}

func TestATableThatIsSeenToBeDamagedExplainsARareConstructOnIt(t *testing.T) {
	var faults int
	p := onFaultyEngine(t, func(req engine.Request, resp *engine.Response) error {
		if readsIndex(req, "OFFSET", "top_n") || has(req, "DISTINCT") && has(req, "OFFSET") && !req.Unoptimized {
			faults++
			resp.Answers[0] = nil
		}
		return nil
	})
	known := &finding.Bug{Cause: process(t.Context(), t, p, onStoredIndex(distinct)).Finding.Cause}
	p.Bugs = func() []*finding.Bug { return []*finding.Bug{known} }
	p.Met = func(b *finding.Bug) bool { return b == known }
	faults = 0
	if out := process(t.Context(), t, p, onStoredIndex(skipOne)); out.Repeat != known || faults > 1 {
		t.Errorf("got %+v after %d wrong answers", out, faults)
	}
	if out := process(t.Context(), t, p, onStoredIndex(func(n plan.Node) plan.Node { return skipOne(distinct(n)) })); out.Finding == nil {
		t.Errorf("a fault that needs no index is hidden: got %+v", out)
	}
}

func TestATableThatOneBugShowsDamagedExplainsAnotherOfThatStructure(t *testing.T) {
	const toJudge = 2 // a crash is seen, and seen again
	var crashes int
	p := onFaultyEngine(t, func(req engine.Request, _ *engine.Response) error {
		if readsIndex(req, "OFFSET", "top_n") {
			crashes++
			return engine.Errorf(engine.Crashed, "boom")
		}
		return nil
	})
	known := &finding.Bug{Cause: process(t.Context(), t, p, onStoredIndex(distinct)).Finding.Cause}
	for _, structure := range []string{"past_index", "past_check"} {
		met := &finding.Bug{Cause: finding.Cause{Message: "another", Conditions: []string{structure, "past_reopen"}}}
		p.Bugs = func() []*finding.Bug { return []*finding.Bug{met, known} }
		p.Met = func(b *finding.Bug) bool { return b == met }
		crashes = 0
		out := process(t.Context(), t, p, onStoredIndex(skipOne))
		if atOnce := out.Repeat == known && crashes == toJudge; atOnce != (structure == "past_index") {
			t.Errorf("with a bug of %s met, got %+v after %d crashes", structure, out, crashes)
		}
	}
}

func TestAnErrorInAStoredIndexIsKnownByItsFrameWhateverLeadsThere(t *testing.T) {
	const place = "boom\npanicked at src/index.rs:7:1"
	ofOffset := place
	p := onFaultyEngine(t, func(req engine.Request, _ *engine.Response) error {
		switch {
		case !readsIndex(req, "OFFSET", "top_n"):
			return nil
		case has(req, "OFFSET"):
			return engine.Errorf(engine.Crashed, "%s", ofOffset)
		}
		return engine.Errorf(engine.Crashed, place)
	})
	known := &finding.Bug{Cause: process(t.Context(), t, p, onStoredIndex(distinct)).Finding.Cause}
	p.Bugs = func() []*finding.Bug { return []*finding.Bug{known} }
	for _, ofOffset = range []string{place, "boom\npanicked at src/top_n.rs:9:1", "boom"} {
		if out := process(t.Context(), t, p, onStoredIndex(skipOne)); (out.Repeat == known) != (ofOffset == place) {
			t.Errorf("%q: got %+v", ofOffset, out)
		}
	}
}

func TestACaseThatNeedsAStoredIndexIsShrunkOnceWhicheverWayItEndsWith(t *testing.T) {
	p := onFaultyEngine(t, func(req engine.Request, resp *engine.Response) error {
		if readsIndex(req, "DISTINCT", "join_order") {
			resp.Answers[0] = nil
		}
		return nil
	})
	p.Strayed = func(out finding.Outcome) error {
		t.Errorf("the search gave up %+v", out)
		return nil
	}
	if f := process(t.Context(), t, p, onStoredIndex(distinct)).Finding; f == nil || !slices.Equal(f.Blame, []string{"filter_pushdown"}) {
		t.Errorf("got %+v", f)
	}
}

func TestOnlyAHangOnAStoredIndexIsShrunkOnceDespiteARareConstruct(t *testing.T) {
	for _, hangs := range []bool{true, false} {
		p := onFaultyEngine(t, func(req engine.Request, resp *engine.Response) error {
			if !readsIndex(req, "OFFSET", "top_n") {
				return nil
			}
			if hangs {
				return engine.Errorf(engine.Timeout, "timed out")
			}
			resp.Answers[0] = nil
			return nil
		})
		f := process(t.Context(), t, p, onStoredIndex(skipOne)).Finding
		if f == nil || slices.Contains(f.Needs, "an OFFSET") == hangs {
			t.Errorf("hangs: %v, got %+v", hangs, f)
		}
	}
}

func TestADamagedIndexDoesNotExplainAFaultThatMayNeedACollation(t *testing.T) {
	p := onFaultyEngine(t, func(req engine.Request, resp *engine.Response) error {
		collated := on(req, "join_order") && has(req, "DISTINCT") && built(req, "COLLATE")
		if built(req, "ATTACH") && built(req, "INDEX") && (collated || on(req, "filter_pushdown") && !has(req, "DISTINCT")) {
			resp.Answers[0] = nil
		}
		return nil
	})
	p.Strayed = func(finding.Outcome) error { return nil }
	table := &plan.Table{
		Name: "t", Columns: []plan.TableColumn{{Name: "a", Type: plan.Integer}, {Name: "s", Type: plan.NoCase}},
		Rows: []plan.Row{{plan.Int(1), plan.Text("a")}, {plan.Int(2), plan.Text("b")}},
		Past: []plan.Event{{Kind: plan.Indexed, Column: "a"}, {Kind: plan.Reopened, At: 2}},
	}
	c := &plan.Case{Tables: []*plan.Table{table}, Query: distinct(new(plan.IDs).Scan(table))}
	if f := process(t.Context(), t, p, c).Finding; f == nil || !slices.Equal(f.Blame, []string{"join_order"}) {
		t.Errorf("got %+v", f)
	}
}

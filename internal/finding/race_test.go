//go:build cgo

package finding_test

import (
	"slices"
	"testing"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/finding"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/plan"
)

// racing loses the rows of an OFFSET in one of so many runs with two threads and top_n.
func racing(every int) func(engine.Request, *engine.Response) error {
	var runs int
	return func(req engine.Request, resp *engine.Response) error {
		if req.Settings["threads"] != "2" || !has(req, "OFFSET") || !on(req, "top_n") {
			return nil
		}
		for i := range resp.Answers {
			if runs++; runs%every == 1 {
				resp.Answers[i] = nil
			}
		}
		return nil
	}
}

func onTwoThreads() *plan.Case {
	c := onTable(func(n plan.Node) plan.Node { return skipOne(distinct(&plan.Sort{Input: distinct(n), Order: byA})) })
	c.Settings = map[string]string{"threads": "2"}
	return c
}

func TestARaceIsShrunkAndBlamedInFull(t *testing.T) {
	f := process(t.Context(), t, onFaultyEngine(t, racing(3)), onTwoThreads()).Finding
	if f == nil || !f.Fails || !slices.Equal(f.Blame, []string{"top_n"}) {
		t.Fatalf("got %+v", f)
	}
	if rows := len(f.Case.Tables[0].Rows); slices.Contains(f.Cause.Conditions, "distinct") || rows != 2 {
		t.Errorf("it needs %q and %d rows", f.Needs, rows)
	}
}

func TestARetrySeesARareRace(t *testing.T) {
	p := onFaultyEngine(t, racing(10))
	for i := range 3 {
		got, err := finding.Retry(t.Context(), p.Judge, onTwoThreads())
		if got.Verdict != judge.WrongResult || err != nil {
			t.Errorf("verdict %d is %s, %v", i, got.Verdict, err)
		}
	}
}

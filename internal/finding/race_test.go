//go:build cgo

package finding_test

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/finding"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/plan"
)

// racing loses the rows of an OFFSET in one of so many runs with two threads and top_n.
func racing(every, at int) func(engine.Request, *engine.Response) error {
	var runs int
	return func(req engine.Request, resp *engine.Response) error {
		if req.Settings["threads"] != "2" || !has(req, "OFFSET") || !on(req, "top_n") {
			return nil
		}
		for i := range resp.Answers {
			if runs++; runs%every == at {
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
	f := process(t.Context(), t, onFaultyEngine(t, racing(3, 1)), onTwoThreads()).Finding
	if f == nil || !f.Fails || !slices.Equal(f.Blame, []string{"top_n"}) {
		t.Fatalf("got %+v", f)
	}
	if rows := len(f.Case.Tables[0].Rows); slices.Contains(f.Cause.Conditions, "distinct") || rows != 2 {
		t.Errorf("it needs %q and %d rows", f.Needs, rows)
	}
	if !regexp.MustCompile(`comes and goes: 1[01] of 16`).MatchString(f.Reason) {
		t.Errorf("the reason is %q", f.Reason)
	}
}

func TestASteadyFaultUnderASettingIsNoRace(t *testing.T) {
	if f := process(t.Context(), t, onFaultyEngine(t, racing(1, 0)), onTwoThreads()).Finding; f == nil || strings.Contains(f.Reason, "comes and goes") {
		t.Errorf("got %+v", f)
	}
}

func TestAnInterruptKeepsAFindingThatIsConfirmed(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	p, steady, wrongRuns := onFaultyEngine(t, racing(1, 0)), racing(1, 0), 0
	p.Fresh = onFaultyEngine(t, func(req engine.Request, resp *engine.Response) error {
		if on(req, "top_n") && has(req, "OFFSET") {
			wrongRuns++
		}
		if wrongRuns == judge.RaceSample/2 {
			interrupt()
		}
		return steady(req, resp)
	}).Fresh
	fault := finding.Fault{Case: onTwoThreads(), Base: p.NewFile()}
	fault.Judgement, _ = p.Judge.Ask(ctx, judge.Question{Case: fault.Case})
	out, err := p.Process(ctx, ctx, fault)
	if f := out.Finding; !errors.Is(err, context.Canceled) || f == nil || !f.Fails || f.CutShort {
		t.Errorf("got %+v, %v", out, err)
	}
}

func TestARunThatIsCutOffIsNoMiss(t *testing.T) {
	p := onFaultyEngine(t, func(engine.Request, *engine.Response) error { return engine.Errorf(engine.Timeout, "late") })
	if misses, err := p.Judge.Misses(t.Context(), onTwoThreads(), judge.Judgement{Verdict: judge.WrongResult}); misses > 0 || err != nil {
		t.Errorf("got %d misses, %v", misses, err)
	}
}

func TestARaceThatIsRareOnAFreshEngineKeepsItsSmallCase(t *testing.T) {
	p := onFaultyEngine(t, racing(3, 1))
	p.Fresh = onFaultyEngine(t, racing(40, 0)).Fresh
	f := process(t.Context(), t, p, onTwoThreads()).Finding
	if f == nil || f.CutShort || slices.Contains(f.Cause.Conditions, "distinct") {
		t.Errorf("got %+v", f)
	}
}

func TestARaceThatSeldomMissesTakesFewTriesAStep(t *testing.T) {
	triesOf := func(shows func(run int) bool) (tries int) {
		var runs int
		p := onFaultyEngine(t, func(req engine.Request, resp *engine.Response) error {
			if req.Settings["threads"] != "2" || req.Unoptimized {
				return nil
			}
			if runs++; has(req, "OFFSET") && shows(runs) {
				resp.Answers[0] = nil
			}
			return nil
		})
		fault := judge.Judgement{Verdict: judge.WrongResult}
		j, err := p.Judge.ForRaces(t.Context(), onTwoThreads(), fault)
		if err != nil {
			t.Fatal(err)
		}
		passing := onTable(distinct)
		passing.Settings, runs = onTwoThreads().Settings, 0
		if shows, err := j.Shows(t.Context(), judge.Question{Case: passing, Hasty: true}, fault); shows || err != nil {
			t.Fatalf("the fault shows: %v, %v", shows, err)
		}
		return runs
	}
	always := triesOf(func(int) bool { return true })
	mostly := triesOf(func(run int) bool { return run%8 != 0 })
	seldom := triesOf(func(run int) bool { return run%4 == 0 })
	if always != 1 || mostly != 3 || seldom != 8 {
		t.Errorf("got %d, %d and %d tries, want 1, 3 and 8", always, mostly, seldom)
	}
}

func TestARetrySeesARareRace(t *testing.T) {
	p := onFaultyEngine(t, racing(10, 1))
	for i := range 3 {
		got, err := finding.Retry(t.Context(), p.Judge, onTwoThreads())
		if got.Verdict != judge.WrongResult || err != nil {
			t.Errorf("verdict %d is %s, %v", i, got.Verdict, err)
		}
	}
}

//go:build cgo

package finding_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/engine/duckdb"
	"github.com/planfuzz/planfuzz/internal/finding"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/plan"
)

// faulty is DuckDB with a planted fault, which may spoil each response.
type faulty struct {
	engine.Engine
	spoil func(req engine.Request, resp *engine.Response) error
}

func (e *faulty) Run(ctx context.Context, req engine.Request) (engine.Response, error) {
	resp, err := e.Engine.Run(ctx, req)
	if err == nil && e.spoil != nil && !req.Steps {
		err = e.spoil(req, &resp)
	}
	return resp, err
}

func onFaultyEngine(t *testing.T, spoil func(engine.Request, *engine.Response) error) *finding.Pipeline {
	e := &faulty{Engine: duckdb.New()}
	t.Cleanup(func() { e.Close() })
	target, err := judge.Engine(t.Context(), e, judge.EngineOptions{})
	if err != nil {
		t.Fatal(err)
	}
	e.spoil = spoil // the probes are over
	s := &finding.Session{Judge: &judge.Judge{Target: target}, Close: func() {}}
	return &finding.Pipeline{Session: s, Fresh: func(context.Context) (*finding.Session, error) { return s, nil }}
}

func has(req engine.Request, word string) bool { return strings.Contains(req.SQL, word) }

func TestAShrinkComesBackFromACaseThatNoWitnessVouchesFor(t *testing.T) {
	p := onFaultyEngine(t, func(req engine.Request, resp *engine.Response) error {
		// Without an OFFSET, the unoptimized run is wrong too.
		if !req.Unoptimized || !has(req, "OFFSET") {
			resp.Answers[0] = nil
		}
		return nil
	})
	f := process(t.Context(), t, p, onTable(func(n plan.Node) plan.Node { return skipOne(distinct(n)) })).Finding
	if f == nil || f.Verdict != oracle.WrongResult || f.CutShort || !slices.Equal(f.Needs, []string{"an OFFSET", "a LIMIT"}) {
		t.Errorf("got %+v", f)
	}
}

// crashOnDistinct crashes with no switch on, but below an OFFSET only by way of join_order.
func crashOnDistinct(req engine.Request, _ *engine.Response) error {
	reached := !has(req, "OFFSET") || on(req, "join_order")
	if !req.Unoptimized && has(req, "DISTINCT") && reached {
		return engine.Errorf(engine.Crashed, "boom")
	}
	return nil
}

func TestACrashThatIsHeldToASwitchIsComparedInItsPlainerForm(t *testing.T) {
	p := onFaultyEngine(t, crashOnDistinct)
	held := onTable(func(n plan.Node) plan.Node { return skipOne(distinct(n)) })
	if f := process(t.Context(), t, p, held).Finding; f == nil || !slices.Equal(f.Blame, []string{"join_order"}) {
		t.Fatalf("with no bug known, got %+v", f)
	}
	known := learn(t, p, process(t.Context(), t, p, onTable(distinct)).Finding.File).Bug
	p.Bugs = func() []*finding.Bug { return []*finding.Bug{known} }
	if out := process(t.Context(), t, p, held); out.Repeat != known {
		t.Errorf("got %+v", out.Finding)
	}
}

func TestAPartThatOnlyForcesASwitchOnIsNoOtherBug(t *testing.T) {
	for _, forced := range []string{"join_order", "top_n"} {
		p := onFaultyEngine(t, func(req engine.Request, resp *engine.Response) error {
			if has(req, "OFFSET") {
				resp.Kept = []string{forced}
			}
			if has(req, "DISTINCT") && !req.Unoptimized && (on(req, "join_order") || has(req, "OFFSET")) {
				resp.Answers[0] = nil
			}
			return nil
		})
		known := &finding.Bug{Cause: process(t.Context(), t, p, onTable(distinct)).Finding.Cause}
		p.Bugs = func() []*finding.Bug { return []*finding.Bug{known} }
		out := process(t.Context(), t, p, onTable(func(n plan.Node) plan.Node { return skipOne(distinct(n)) }))
		if repeat := out.Repeat == known; repeat != (forced == "join_order") {
			t.Errorf("with %s forced on, got %+v", forced, out)
		}
	}
}

func TestAnotherFormOfABugIsRecognisedButTakesNoFinding(t *testing.T) {
	p := onFaultyEngine(t, func(req engine.Request, _ *engine.Response) error {
		if !req.Unoptimized && has(req, "DISTINCT") && has(req, "LIMIT") {
			return engine.Errorf(engine.Crashed, "boom")
		}
		return nil
	})
	c := onTable(func(n plan.Node) plan.Node { return &plan.Limit{Input: distinct(n), Order: byA, Count: 2} })
	known := &finding.Bug{Cause: process(t.Context(), t, p, c).Finding.Cause}
	known.Cause.Conditions = []string{"distinct"}
	p.Bugs = func() []*finding.Bug { return []*finding.Bug{known} }
	out := process(t.Context(), t, p, c)
	if out.Repeat != known || out.Form == nil {
		t.Fatalf("got %+v", out)
	}
	form := &finding.Bug{Cause: *out.Form, Form: true}
	p.Bugs = func() []*finding.Bug { return []*finding.Bug{known, form} }
	if again := process(t.Context(), t, p, c); again.Repeat != form || again.Form != nil {
		t.Errorf("with its form had, got %+v", again)
	}
	if same, err := p.Is(t.Context(), form, out.Form, "", true); same || err != nil {
		t.Errorf("a finding is taken for a form: %v, %v", same, err)
	}
}

func on(req engine.Request, pass string) bool {
	return !req.Unoptimized && !slices.Contains(req.Off, pass) && req.Stop != "start"
}

func panicIf(broken bool) error {
	if broken {
		return engine.Errorf(engine.Crashed, "thread 'main' panicked at src/a.rs:10:5:\nboom")
	}
	return nil
}

func TestAPlainerFormWithAnotherBlameIsAnotherBug(t *testing.T) {
	p := onFaultyEngine(t, func(req engine.Request, _ *engine.Response) error {
		if has(req, "OFFSET") {
			return panicIf(has(req, "DISTINCT") && on(req, "join_order"))
		}
		return panicIf(has(req, "DISTINCT") && on(req, "filter_pushdown"))
	})
	known := &finding.Bug{Cause: process(t.Context(), t, p, onTable(distinct)).Finding.Cause}
	p.Bugs = func() []*finding.Bug { return []*finding.Bug{known} }
	f := process(t.Context(), t, p, onTable(func(n plan.Node) plan.Node { return skipOne(distinct(n)) })).Finding
	if f == nil || !slices.Equal(f.Blame, []string{"join_order"}) {
		t.Errorf("got %+v", f)
	}
}

func TestAFormTakesNoFaultThatNeedsLess(t *testing.T) {
	p := onFaultyEngine(t, func(req engine.Request, _ *engine.Response) error {
		return panicIf(has(req, "OFFSET") && on(req, "filter_pushdown"))
	})
	form := &finding.Bug{Cause: process(t.Context(), t, p, onTable(skipOne)).Finding.Cause, Form: true}
	form.Cause.Blame = []string{"filter_pushdown", "join_order"}
	p.Bugs = func() []*finding.Bug { return []*finding.Bug{form} }
	if out := process(t.Context(), t, p, onTable(skipOne)); out.Finding == nil {
		t.Errorf("got %+v", out)
	}
}

func TestARepeatedHangIsKnownWithoutWaitingItOutAgain(t *testing.T) {
	var timeouts int
	p := onFaultyEngine(t, func(req engine.Request, _ *engine.Response) error {
		if on(req, "join_order") && on(req, "top_n") && (!has(req, "OFFSET") || on(req, "filter_pushdown")) {
			timeouts++
			return engine.Errorf(engine.Timeout, "timed out")
		}
		return nil
	})
	hang := func(blame ...string) *finding.Bug {
		return &finding.Bug{Cause: finding.Cause{Symptom: "hang", Blame: blame}}
	}
	other, known := hang("cte_inlining", "top_n"), hang("join_order", "top_n")
	p.Bugs = func() []*finding.Bug { return []*finding.Bug{other, known} }
	p.LookCloser = func(*finding.Bug) bool { return true } // the shrunk case would have the same switches
	// The verdict takes two timeouts, and the switch that the first bug has in vain takes one.
	if out := process(t.Context(), t, p, onTable(skipOne)); out.Repeat != known || timeouts > 3 {
		t.Errorf("got %+v after %d timeouts", out, timeouts)
	}
}

func TestTheBlameIsThatOfTheSQLAsItIsPrinted(t *testing.T) {
	c := onTable(func(n plan.Node) plan.Node {
		sum := plan.Call(plan.OpAdd, plan.Ref(column), plan.Lit(plan.Null(), plan.Integer))
		return &plan.Project{Input: n, Items: []plan.Item{{Col: plan.Column{ID: 2, Name: "b", Type: plan.Integer}, Expr: sum}}}
	})
	// A cast NULL needs one rule, and a bare one needs none or another.
	for ofBare, blame := range map[string][]string{"": nil, "top_n": {"expression_rewriter"}} {
		p := onFaultyEngine(t, func(req engine.Request, _ *engine.Response) error {
			if has(req, "CAST(NULL") {
				return panicIf(has(req, "+") && on(req, "expression_rewriter"))
			}
			return panicIf(has(req, "+") && has(req, "NULL") && on(req, ofBare))
		})
		f := process(t.Context(), t, p, c).Finding
		sql, err := f.SQL()
		if err != nil || strings.Contains(sql, "CAST(NULL") != (blame != nil) || !slices.Equal(f.Blame, blame) || !slices.Equal(f.Cause.Blame, blame) {
			t.Errorf("got the blame %v for %s, %v", f.Blame, sql, err)
		}
	}
}

func TestAHangThatNeedsOneOfABugsTwoSwitchesIsAnother(t *testing.T) {
	p := onFaultyEngine(t, func(req engine.Request, _ *engine.Response) error {
		if on(req, "top_n") && has(req, "OFFSET") {
			return engine.Errorf(engine.Timeout, "timed out")
		}
		return nil
	})
	known := &finding.Bug{Cause: finding.Cause{Symptom: "hang", Blame: []string{"join_order", "top_n"}}}
	p.Bugs = func() []*finding.Bug { return []*finding.Bug{known} }
	if f := process(t.Context(), t, p, onTable(skipOne)).Finding; f == nil || !slices.Equal(f.Blame, []string{"top_n"}) {
		t.Errorf("got %+v", f)
	}
}

func TestARepeatedDeathIsKnownWithoutShrinking(t *testing.T) {
	var deaths int
	p := onFaultyEngine(t, func(req engine.Request, _ *engine.Response) error {
		if has(req, "OFFSET") && !req.Unoptimized {
			deaths++
			return engine.Errorf(engine.Crashed, "the worker died (signal: segmentation fault)")
		}
		return nil
	})
	known := &finding.Bug{Cause: process(t.Context(), t, p, onTable(skipOne)).Finding.Cause}
	p.Bugs = func() []*finding.Bug { return []*finding.Bug{known} }
	deaths = 0
	// The verdict takes two.
	if out := process(t.Context(), t, p, onTable(func(n plan.Node) plan.Node { return skipOne(distinct(n)) })); out.Repeat != known || deaths > 3 {
		t.Errorf("got %+v after %d deaths", out, deaths)
	}
}

func TestAKnownCaseKeepsTheStepThatItRecords(t *testing.T) {
	guilty := "top_n"
	p := onFaultyEngine(t, func(req engine.Request, resp *engine.Response) error {
		if has(req, "DISTINCT") && has(req, "OFFSET") && on(req, guilty) {
			resp.Answers[0] = nil
		}
		return nil
	})
	found := process(t.Context(), t, p, onTable(func(n plan.Node) plan.Node { return skipOne(distinct(n)) })).Finding
	found.StepBasis, found.Blame = "suspected", []string{"join_order", "top_n"}
	guilty = "join_order" // a second search ends elsewhere
	known := learn(t, p, found.File).Bug
	if same, err := p.Is(t.Context(), known, &found.Cause, "", true); !same || err != nil {
		t.Errorf("got %v, %v", same, err)
	}
}

func TestACrashIsBlamedAndConfirmedWithFewCrashes(t *testing.T) {
	var crashes int
	p := onFaultyEngine(t, func(req engine.Request, _ *engine.Response) error {
		if !has(req, "LIMIT") || !on(req, "top_n") {
			return nil
		}
		crashes++
		return panicIf(true)
	})
	c := onTable(func(n plan.Node) plan.Node { return &plan.Limit{Input: n, Order: byA, Count: 2} })
	fault, _ := p.Judge.Ask(t.Context(), judge.Question{Case: c, Repeated: true})
	if fault.Verdict != judge.Crash || crashes != 1 {
		t.Errorf("got %s after %d crashes", fault.Verdict, crashes)
	}
	crashes = 0
	// To halve all switches down to one takes five.
	if blame, err := p.Judge.Blame(t.Context(), c, fault, judge.Thorough); !slices.Equal(blame.Switches, []string{"top_n"}) || crashes > 3 {
		t.Errorf("got %v after %d crashes, %v", blame, crashes, err)
	}
}

func TestASavedPartitionCountsOnlyIfTheFaultNeedsIt(t *testing.T) {
	saved := onTable(func(n plan.Node) plan.Node {
		count := plan.Agg{Func: plan.Count, Col: plan.Column{ID: 2, Name: "w", Type: plan.BigInt}, Partition: []*plan.Expr{plan.Ref(column)}}
		return &plan.Window{Input: n, Aggs: []plan.Agg{count}}
	})
	for trigger, needed := range map[string]bool{"PARTITION BY": true, " BY ": false} {
		p := onFaultyEngine(t, func(req engine.Request, resp *engine.Response) error {
			if !req.Unoptimized && on(req, "top_n") && has(req, "OVER") && has(req, trigger) {
				resp.Answers[0] = nil
			}
			return nil
		})
		found := process(t.Context(), t, p, saved).Finding
		found.Case = saved // as a release that never tried ORDER BY has left it
		known := learn(t, p, found.File).Bug
		if slices.Contains(found.Needs, "PARTITION BY") != needed || !known.Cause.Same(&found.Cause) {
			t.Errorf("with %q: the finding has %+v, and the saved case %+v", trigger, found.Cause, known.Cause)
		}
	}
}

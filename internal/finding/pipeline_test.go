package finding_test

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/internal/finding"
	"github.com/planfuzz/planfuzz/internal/finding/findingtest"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/plan"
)

var (
	column = plan.Column{ID: 1, Name: "a", Type: plan.Integer}
	byA    = []plan.SortKey{{Expr: plan.Ref(column)}}
)

// onTable returns a case over t(a), which holds 1, 1, 2 and 3.
func onTable(query func(scan plan.Node) plan.Node) *plan.Case {
	t := &plan.Table{
		Name: "t", Columns: []plan.TableColumn{{Name: "a", Type: plan.Integer}},
		Rows: []plan.Row{{plan.Int(1)}, {plan.Int(1)}, {plan.Int(2)}, {plan.Int(3)}},
	}
	scan := &plan.Scan{Table: t, Cols: []plan.Column{column}, Sources: []string{"a"}}
	return &plan.Case{Tables: []*plan.Table{t}, Query: query(scan)}
}

func distinct(n plan.Node) plan.Node { return &plan.Distinct{Input: n} }

func skipOne(n plan.Node) plan.Node { return &plan.Limit{Input: n, Order: byA, Count: 9, Offset: 1} }

// careless is one rule with two bugs: it drops DISTINCT, and it drops OFFSET.
func careless(_ *optimizer.Context, n plan.Node) plan.Node {
	if d, ok := n.(*plan.Distinct); ok {
		return d.Input
	}
	if l, ok := n.(*plan.Limit); ok && l.Offset > 0 {
		return &plan.Limit{Input: l.Input, Order: l.Order, Count: l.Count}
	}
	return nil
}

func sound(*optimizer.Context, plan.Node) plan.Node { return nil }

func session(rewrite func(*optimizer.Context, plan.Node) plan.Node) *finding.Session {
	batches := []optimizer.Batch{{Name: "all", Rules: []optimizer.Rule{{Name: "idle", Rewrite: sound}, {Name: "careless", Rewrite: rewrite}}}}
	return finding.OnRules(batches, optimizer.Options{}, nil, nil)
}

func pipeline(rewrite func(*optimizer.Context, plan.Node) plan.Node, known ...*finding.Bug) *finding.Pipeline {
	return &finding.Pipeline{
		Session: session(rewrite),
		Fresh:   func(context.Context) (*finding.Session, error) { return session(rewrite), nil },
		Bugs:    func() []*finding.Bug { return known },
	}
}

func process(limit context.Context, t *testing.T, p *finding.Pipeline, c *plan.Case) finding.Outcome {
	t.Helper()
	j, err := p.Judge.Ask(t.Context(), judge.Question{Case: c})
	if err != nil || !j.Verdict.Faulty() {
		t.Fatalf("the case is %s, %v", j.Verdict, err)
	}
	out, err := p.Process(t.Context(), limit, finding.Fault{Case: c, Judgement: j, Base: p.NewFile()})
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func learn(t *testing.T, p *finding.Pipeline, f *corpus.File) finding.Standing {
	t.Helper()
	standing, err := p.Learn(t.Context(), "known.sql", f)
	if err != nil {
		t.Fatal(err)
	}
	return standing
}

func TestAFindingNamesItsStepAndItsNeeds(t *testing.T) {
	f := process(t.Context(), t, pipeline(careless), onTable(skipOne)).Finding
	if f == nil || f.Step != "careless" || f.StepBasis != "proved" || f.CutShort || !f.Fails || f.StepDiff == "" {
		t.Fatalf("got %+v", f)
	}
	if want := []string{"an OFFSET", "a LIMIT"}; !slices.Equal(f.Needs, want) {
		t.Errorf("it needs %q, want %q", f.Needs, want)
	}
}

func TestAKnownBugTakesItsRepeatsAndHidesNoOther(t *testing.T) {
	first := process(t.Context(), t, pipeline(careless), onTable(distinct)).Finding
	bug := learn(t, pipeline(careless), first.File).Bug
	p := pipeline(careless, bug)

	again := onTable(func(n plan.Node) plan.Node { return &plan.Sort{Input: distinct(n), Order: byA} })
	if out := process(t.Context(), t, p, again); out.Repeat != bug {
		t.Errorf("a repeat is %+v", out)
	}
	// It holds all that the known bug needs and has its blame, but there DISTINCT changes nothing.
	other := onTable(func(n plan.Node) plan.Node { return skipOne(distinct(n)) })
	other.Tables[0].Rows = other.Tables[0].Rows[1:]
	out := process(t.Context(), t, p, other)
	if out.Finding == nil || !slices.Contains(out.Finding.Needs, "an OFFSET") || out.Finding.Nearest != "known.sql" {
		t.Errorf("the rule's other bug is %+v", out)
	}
}

func TestAKnownCaseStandsOnlyForItsOwnFault(t *testing.T) {
	f := process(t.Context(), t, pipeline(careless), onTable(distinct)).Finding.File
	panics := func(*optimizer.Context, plan.Node) plan.Node { panic("oops") }
	if s := learn(t, pipeline(panics), f); !s.Changed || s.Bug != nil {
		t.Errorf("as a crash: %+v", s)
	}
	if s := learn(t, pipeline(sound), f); s.Changed || s.Bug != nil || s.Judgement.Verdict != judge.OK {
		t.Errorf("once fixed: %+v", s)
	}
}

func TestAFaultThatAFreshSessionLacksIsOnlyANote(t *testing.T) {
	p := pipeline(careless)
	p.Fresh = pipeline(sound).Fresh
	if out := process(t.Context(), t, p, onTable(distinct)); out.Finding != nil || out.Unconfirmed == nil || out.Unconfirmed.Fails {
		t.Errorf("got %+v", out)
	}
}

func TestAFaultThatOnlyTheLargeCaseShowsAgainIsKept(t *testing.T) {
	p, large := pipeline(careless), onTable(distinct)
	p.Fresh = pipeline(func(c *optimizer.Context, n plan.Node) plan.Node {
		if d, ok := n.(*plan.Distinct); ok && len(d.Input.(*plan.Scan).Table.Rows) == 4 {
			return d.Input
		}
		return nil
	}).Fresh
	if f := process(t.Context(), t, p, large).Finding; f == nil || f.Case != large || !f.CutShort {
		t.Errorf("got %+v", f)
	}
}

func TestOnlyWhatTheBaselineHasTooIsInherited(t *testing.T) {
	p := pipeline(careless)
	p.Baseline = session(careless).Judge
	if out := process(t.Context(), t, p, onTable(distinct)); !out.Inherited {
		t.Errorf("against itself: %+v", out)
	}
	p.Baseline = session(sound).Judge
	if out := process(t.Context(), t, p, onTable(distinct)); out.Finding == nil || !strings.HasSuffix(out.Finding.Baseline, " is right") {
		t.Errorf("against a sound build: %+v", out)
	}
}

func TestAPanicDuringTriageKeepsTheFault(t *testing.T) {
	p := pipeline(careless)
	p.Fresh = func(context.Context) (*finding.Session, error) { panic("a bug of planfuzz's own") }
	if f := process(t.Context(), t, p, onTable(distinct)).Finding; f == nil || f.Verdict != oracle.WrongResult || !f.CutShort {
		t.Errorf("got %+v", f)
	}
}

// fuse is a context that ends once it has been asked so many times.
type fuse struct {
	context.Context
	left int
}

func (f *fuse) Err() error {
	if f.left--; f.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestAnInterruptAtAnyPointKeepsTheFault(t *testing.T) {
	p, c := pipeline(careless), onTable(distinct)
	j, err := p.Judge.Ask(t.Context(), judge.Question{Case: c})
	if err != nil {
		t.Fatal(err)
	}
	var kept []string
	for asks := 0; ; asks++ {
		out, err := p.Process(&fuse{t.Context(), asks}, t.Context(), finding.Fault{Case: c, Judgement: j, Base: p.NewFile()})
		if err == nil {
			break
		}
		f := cmp.Or(out.Finding, out.Unconfirmed)
		if f == nil || f.Verdict != oracle.WrongResult || f.Fails == strings.HasSuffix(f.Reason, "ended before it was confirmed") {
			t.Fatalf("after %d questions: got %+v", asks, f)
		}
		kept = append(kept, fmt.Sprintf("cut short %t, step %q", f.CutShort, f.Step))
	}
	if want := []string{`cut short true, step ""`, `cut short false, step "careless"`}; !slices.Equal(slices.Compact(kept), want) {
		t.Errorf("got %q, want %q", slices.Compact(kept), want)
	}
}

func TestAShrinkThatRunsOutOfTimeSaysSo(t *testing.T) {
	over, cancel := context.WithCancel(t.Context())
	cancel()
	if f := process(over, t, pipeline(careless), onTable(distinct)).Finding; f == nil || !f.CutShort || f.Step != "careless" {
		t.Errorf("got %+v", f)
	}
}

func TestAFaultWithNoTimeForTriageIsNotTakenForAnyKnownBug(t *testing.T) {
	first := process(t.Context(), t, pipeline(careless), onTable(skipOne)).Finding
	p := pipeline(careless, learn(t, pipeline(careless), first.File).Bug)
	wrong := judge.Judgement{Verdict: judge.WrongResult}
	if out := p.AsFound(finding.Fault{Case: onTable(distinct), Judgement: wrong}); out.Finding == nil {
		t.Errorf("another bug is %+v", out)
	}
	if out := p.AsFound(finding.Fault{Case: onTable(skipOne), Judgement: wrong}); out.Repeat == nil {
		t.Errorf("the known one is %+v", out)
	}
}

func TestAShrinkThatStraysToAnotherBugStartsAgain(t *testing.T) {
	batches, c := findingtest.Straying()
	s := finding.OnRules(batches, optimizer.Options{}, nil, nil)
	p := &finding.Pipeline{Session: s, Fresh: func(context.Context) (*finding.Session, error) { return s, nil }}
	f, stray := processStraying(t, p, c)
	if f.Step != "careless" || f.CutShort || stray.Finding == nil || stray.Finding.Step != "greedy" || stray.Finding.CutShort {
		t.Fatalf("got %+v, and the stray %+v", f, stray.Finding)
	}
	known := learn(t, p, stray.Finding.File).Bug
	p.Bugs = func() []*finding.Bug { return []*finding.Bug{known} }
	if f, stray = processStraying(t, p, c); f.Step != "careless" || f.CutShort || stray.Repeat != known {
		t.Errorf("with the stray's bug known: got %+v, and the stray %+v", f, stray)
	}
}

// The small case has all the conditions of the first, and needs only a part of its blame.
func TestABugOfTheRuleThatSetsTheSceneIsNotLost(t *testing.T) {
	scene := optimizer.Rule{Name: "scene", Rewrite: func(_ *optimizer.Context, n plan.Node) plan.Node {
		switch l, ok := n.(*plan.Limit); {
		case ok && l.Offset > 0 && l.Count == 9:
			return &plan.Limit{Input: l.Input, Order: l.Order, Count: 100, Offset: l.Offset}
		case ok && l.Count < 9:
			return careless(nil, n)
		}
		return nil
	}}
	guilty := optimizer.Rule{Name: "guilty", Rewrite: func(_ *optimizer.Context, n plan.Node) plan.Node {
		if l, ok := n.(*plan.Limit); ok && l.Count == 100 {
			return careless(nil, n)
		}
		return nil
	}}
	s := finding.OnRules([]optimizer.Batch{{Name: "all", Rules: []optimizer.Rule{scene, guilty}}}, optimizer.Options{}, nil, nil)
	p := &finding.Pipeline{Session: s, Fresh: func(context.Context) (*finding.Session, error) { return s, nil }}
	f, stray := processStraying(t, p, onTable(skipOne))
	if f.Step != "guilty" || stray.Finding == nil || stray.Finding.Step != "scene" {
		t.Errorf("got %+v, and the stray %+v", f, stray.Finding)
	}
}

func processStraying(t *testing.T, p *finding.Pipeline, c *plan.Case) (*finding.Finding, finding.Outcome) {
	t.Helper()
	var strays []finding.Outcome
	p.Strayed = func(out finding.Outcome) error {
		strays = append(strays, out)
		return nil
	}
	out := process(t.Context(), t, p, c)
	if out.Finding == nil || len(strays) != 1 {
		t.Fatalf("got %+v with the strays %+v, want a finding and one stray", out, strays)
	}
	return out.Finding, strays[0]
}

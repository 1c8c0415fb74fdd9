// Package step names the step of an optimizer that broke a failing case's plan.
//
// Where the target can stop its optimizer, a bisection finds the first step after which the fault
// shows. Steps that cannot be left out are compared with those of passing neighbours of the case.
package step

import (
	"context"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/plan"
)

// What a [Result] rests on.
const (
	// Proved: the answer is right before the step and wrong after it, or the step itself failed.
	Proved = "proved"
	// Suspected: the step sets the failing case apart from its passing neighbours.
	Suspected = "suspected"
	// Before: the plan that the optimizer was given is at fault, or there never was one.
	Before = "before the optimizer"
	// After: the same final plan gives the right answer under another setting.
	After = "after the optimizer"
	// Outside: the fault shows with no optional step taken, and no other step stands out.
	Outside = "outside the optimizer"
)

// Result says where a fault lies. The zero value says that nothing is known.
type Result struct {
	// Rule is set if the basis is [Proved] or [Suspected].
	Rule  string
	Basis string
	// Diff is what the step did to the plan, with only the blamed switches on.
	Diff string
}

// Find names the guilty step of a fault on c, whose [judge.Blame] found these switches.
// Neighbours are passing cases close to c. Without any, Find makes its own if it needs them.
func Find(ctx context.Context, j *judge.Judge, c *plan.Case, fault judge.Judgement, blame []string,
	neighbours []*plan.Case,
) (Result, error) {
	// With only the blamed switches on, two cases of one bug take much the same steps.
	s := &search{judge: j, c: c, fault: fault, blame: blame, off: j.Others(blame), neighbours: neighbours}
	result := s.find(ctx)
	if s.err != nil {
		return Result{}, s.err
	}
	return result, nil
}

// First returns the first step after which the fault shows with those switches off, if the target can stop
// just before and after it. It costs a few runs, and does not ask whether the step only exposes another's damage.
func First(ctx context.Context, j *judge.Judge, c *plan.Case, fault judge.Judgement, off []string) (string, error) {
	s := &search{judge: j, c: c, fault: fault, off: off, hasty: true}
	s.steps, s.err = j.Stops(ctx, c, off)
	if s.lastFails() {
		return s.steps[len(s.steps)-1].Rule, nil
	}
	right, wrong := s.bisect(ctx)
	if wrong != right+1 || wrong == len(s.steps) {
		return "", s.err
	}
	return s.steps[wrong].Rule, s.err
}

// search is the work on one fault. Once err is set, its questions have empty answers.
type search struct {
	judge      *judge.Judge
	c          *plan.Case
	fault      judge.Judgement
	blame, off []string
	neighbours []*plan.Case
	steps      []engine.Step
	// hasty is set if a missed fault costs little.
	hasty bool
	err   error
}

func (s *search) find(ctx context.Context) Result {
	s.steps = s.stepsOf(ctx, s.c, s.off)
	if len(s.steps) == 0 {
		return s.withoutSteps(ctx)
	}
	last := len(s.steps) - 1
	if s.lastFails() {
		return s.result(last, Proved)
	}
	right, wrong := s.bisect(ctx)
	// The steps between the two stops, and those that were taken after both.
	var candidates []int
	for i := max(right+1, 1); i <= last; i++ {
		if i <= wrong || s.steps[i].Mandatory {
			candidates = append(candidates, i)
		}
	}
	proved := 0
	if wrong == right+1 && wrong <= last {
		proved = wrong
	}
	return s.weigh(ctx, candidates, proved)
}

// lastFails reports whether the fault is an error in a step.
func (s *search) lastFails() bool {
	last := len(s.steps) - 1
	return last > 0 && s.steps[last].Failed && s.fault.Error != ""
}

// bisect returns two steps to stop at: the last one that gives the right answer, or -1, and the
// first one that shows the fault, or len(steps). Between them are only steps that have no stop.
func (s *search) bisect(ctx context.Context) (right, wrong int) {
	var stops []int
	for i, step := range s.steps {
		if step.Stop != "" {
			stops = append(stops, i)
		}
	}
	right, wrong = -1, len(s.steps)
	for len(stops) > 0 {
		middle := (len(stops) - 1) / 2
		at := stops[middle]
		if s.shows(ctx, judge.Question{Case: s.c, Off: s.off, Stop: s.steps[at].Stop}) {
			wrong, stops = at, stops[:middle]
		} else {
			right, stops = at, stops[middle+1:]
		}
	}
	return right, wrong
}

// withoutSteps says what the blame alone tells.
func (s *search) withoutSteps(ctx context.Context) Result {
	switch {
	case len(s.blame) == 1:
		return Result{Rule: s.blame[0], Basis: Suspected}
	case len(s.blame) > 1:
		return Result{}
	}
	info := s.judge.Target.Info()
	if len(info.Switches) > 0 && len(info.Mandatory) == 0 {
		return Result{Basis: Outside}
	}
	return Result{}
}

func (s *search) result(at int, basis string) Result {
	return Result{Rule: s.steps[at].Rule, Basis: basis, Diff: Change(s.steps, at)}
}

func (s *search) stepsOf(ctx context.Context, c *plan.Case, off []string) (steps []engine.Step) {
	if s.err == nil {
		steps, s.err = s.judge.Steps(ctx, c, off)
	}
	return steps
}

func (s *search) shows(ctx context.Context, q judge.Question) (shows bool) {
	// A random answer may look right for a few runs, which would send the bisection astray.
	// That goes for a draw that has one legal answer too.
	random := s.fault.Open || s.fault.Verdict == judge.WrongDistribution || s.c.Query != nil && plan.Volatile(s.c.Query)
	if !s.hasty && random {
		q.Effort = judge.Thorough
	}
	q.Hasty = s.hasty
	if s.err == nil {
		shows, s.err = s.judge.Shows(ctx, q, s.fault)
	}
	return shows
}

func sameStep(a, b engine.Step) bool { return a.Rule == b.Rule && a.Plan == b.Plan }

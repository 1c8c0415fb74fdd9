package finding

import (
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/internal/finding/step"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/internal/worker/errtext"
	"github.com/planfuzz/planfuzz/plan"
)

// shrinksTo has the conditions that the shrinker makes of others.
var shrinksTo = map[string]string{"volatile_column": "volatile_filter", "aggregate": "total", "large": "many_rows"}

// fits reports whether a case that is not shrunk could show the bug: it has the
// symptom, and holds all that the bug needs.
func (a *Cause) fits(large *Cause) bool {
	switch {
	case a.Planted() || large.Planted():
		return slices.Equal(a.Faults, large.Faults)
	case a.Symptom.family() != large.Symptom.family():
		return false
	case a.Symptom == errorSymptom && !a.sameMessage(large):
		return false
	case a.storedEvents() != nil:
		return subset(a.storedEvents(), large.Conditions)
	case a.Symptom == hangSymptom, a.hasPlace():
		return true
	}
	held := slices.Clone(large.Conditions)
	for _, name := range large.Conditions {
		held = append(held, shrinksTo[name])
	}
	return subset(weighing(a.Conditions, shape), held)
}

// telling reports whether to fit the cause, and to fail with its switches alone, is
// good evidence. Most large cases fit a cause that needs little, and any blameless
// fault fails with no switch on.
func (a *Cause) telling() bool {
	if a.Planted() || a.hasPlace() || a.inStep() {
		return true
	}
	return len(a.Blame) > 0 && (a.Symptom == hangSymptom || len(weighing(a.Conditions, rare)) > 0)
}

// isFormOf reports whether a repeat of the bug, which took a full shrink to know, may serve to recognise others.
func (a *Cause) isFormOf(bug *Cause) bool {
	// A stored structure takes every fault that needs it, which is too much if the bug itself does not lie there.
	if a.Planted() || a.storedEvents() != nil && !a.sameStored(bug) {
		return false
	}
	return a.Symptom == errorSymptom || a.telling()
}

// recognise returns the bug that the fault most likely is, without shrinking it, or nil.
func (s *Search) recognise() *Bug {
	s.had = s.pipeline.bugs()
	large := s.causeNow(s.fault.Case, s.fault.Judgement)
	fitting := s.fitting(large)
	tried, needed := map[string]bool{}, map[string]bool{}
	showsWith := func(on []string) bool {
		key := strings.Join(on, " ")
		if _, seen := tried[key]; !seen {
			q := judge.Question{Case: s.fault.Case, Off: s.judge.Others(on), Hasty: len(on) > 0}
			if len(on) == 0 {
				q.Effort = judge.Quick // this one mostly passes, which takes every run
			}
			tried[key] = s.shows(q)
		}
		return tried[key]
	}
	// A database that kills the worker under any query fails all its cases, and each step of a shrink would cost a restart.
	if errtext.IsDeath(s.fault.Judgement.Error) {
		blameless := func(bug *Bug) bool { return len(bug.Cause.Blame) == 0 && len(weighing(bug.Cause.Conditions, rare)) > 0 }
		if i := slices.IndexFunc(fitting, blameless); i >= 0 && showsWith(nil) {
			return fitting[i]
		}
	}
	if bug := s.showsAtOnce(fitting); bug != nil && !showsWith(nil) {
		return bug
	}
	for _, bug := range fitting {
		cause := &bug.Cause
		switch {
		case cause.Planted():
			return bug
		case cause.storedEvents() != nil:
			c, events := s.fault.Case, cause.storedEvents()
			// A telling construct may have a bug of its own on that structure, though a damaged one cannot show it.
			plain := subset(weighing(large.Conditions, rare), events)
			samePlace := cause.hasPlace() && large.hasPlace() // to fit, an error has the bug's message and innermost frame
			if c.SQL == "" && s.needsEvents(events) && (plain || samePlace || s.seenDamaged(events) || showsWith(cause.Blame)) {
				return bug
			}
			if s.fault.Case != c {
				return s.recognise()
			}
		case bug.Form:
			// A fault that needs fewer switches than the form may be unlike the bug.
			if (cause.Symptom != errorSymptom || cause.mirrors(large)) && s.blamedOn(s.fault.Case, cause.Blame) {
				return bug
			}
		case cause.Symptom == hangSymptom && len(cause.Blame) > 1:
			if s.needsSeveral(cause.Blame, needed) {
				return bug
			}
		case cause.samePlace(large) && showsWith(cause.Blame):
			return bug
		case cause.inStep() && showsWith(cause.Blame):
			return bug
		case !cause.hasPlace() && cause.telling() && showsWith(cause.Blame) && (len(cause.Blame) == 0 || !showsWith(nil)):
			return bug
		}
	}
	return s.recogniseByStep(large, fitting)
}

// showsAtOnce returns the first bug whose switches alone show a random fault in a few runs.
// To clear a bug's switches takes three times as many, so that waits until none has shown.
func (s *Search) showsAtOnce(fitting []*Bug) *Bug {
	if !s.fault.Judgement.Open || s.fault.Judgement.Error != "" {
		return nil
	}
	var tried [][]string
	for _, bug := range fitting {
		cause := &bug.Cause
		same := func(blame []string) bool { return slices.Equal(blame, cause.Blame) }
		if bug.Form || cause.Planted() || cause.storedEvents() != nil || !cause.telling() || slices.ContainsFunc(tried, same) {
			continue
		}
		if s.shows(judge.Question{Case: s.fault.Case, Off: s.judge.Others(cause.Blame), Effort: judge.Quick, Hasty: true}) {
			return bug
		}
		tried = append(tried, cause.Blame)
	}
	return nil
}

// needsSeveral reports whether the case passes without each of two of the switches. That makes two hangs one bug, and a
// run that passes is quick, where each that shows a hang waits out a timeout. needed keeps the answers for the next bug.
func (s *Search) needsSeveral(switches []string, needed map[string]bool) bool {
	missing := 2
	for i, name := range switches {
		if missing == 0 || len(switches)-i < missing {
			break
		}
		if _, asked := needed[name]; !asked {
			needed[name] = !s.shows(judge.Question{Case: s.fault.Case, Off: []string{name}, Effort: judge.Quick})
		}
		if needed[name] {
			missing--
		}
	}
	return missing == 0
}

// fitting lists the bugs that a fault could show. The one that needs the most is the likeliest, and comes first.
func (s *Search) fitting(fault *Cause) []*Bug {
	fails := s.pipeline.Fails(s.fault.Judgement)
	bugs := slices.DeleteFunc(slices.Clone(s.had), func(bug *Bug) bool { return !bug.takes(fails) || !bug.Cause.fits(fault) })
	slices.SortStableFunc(bugs, func(a, b *Bug) int { return len(b.Cause.Conditions) - len(a.Cause.Conditions) })
	return bugs
}

// recogniseByStep knows a fault that needs more switches than its bug, to set the scene, by the first step that breaks it.
func (s *Search) recogniseByStep(large *Cause, fitting []*Bug) *Bug {
	fitting = slices.DeleteFunc(fitting, func(bug *Bug) bool {
		cause := &bug.Cause
		return bug.Form || cause.storedEvents() != nil || !cause.proved() || !cause.telling() || cause.hasPlace() && !slices.Equal(cause.Frames, large.Frames)
	})
	if len(fitting) == 0 || s.err != nil || s.Verdict() == judge.Hang {
		return nil
	}
	var steps []string
	for _, bug := range fitting {
		steps = append(steps, bug.Cause.Step)
	}
	// To list the steps takes dozens of queries, and one tells that the fault needs none of these.
	if subset(steps, s.judge.Target.Info().Switches) && s.shows(judge.Question{Case: s.fault.Case, Off: sorted(steps), Effort: judge.Quick, Hasty: true}) {
		return nil
	}
	first, err := step.First(s.ctx, s.judge, s.fault.Case, s.fault.Judgement, nil)
	s.abort(err)
	if i := slices.IndexFunc(fitting, func(bug *Bug) bool { return bug.Cause.Step == first }); i >= 0 {
		return fitting[i]
	}
	return nil
}

// looksCloser reports whether to shrink the fault in full, although it looks like the bug.
func (s *Search) looksCloser(bug *Bug) bool {
	now := s.causeNow(s.fault.Case, s.fault.Judgement)
	blamedHang := now.Symptom == hangSymptom && len(bug.Cause.Blame) > 0 && needsOf(now).form == needsOf(&bug.Cause).form
	// The shrunk case would be that bug, whatever it needs.
	settled := bug.Cause.Planted() || bug.Cause.sameStack(now) || bug.Cause.sameStored(now) || blamedHang
	s.inFull = s.pipeline.LookCloser != nil && !settled && s.pipeline.LookCloser(bug)
	return s.inFull
}

// causeNow returns what is known of the fault on c without a run.
func (s *Search) causeNow(c *plan.Case, j judge.Judgement) *Cause {
	now := causeOf(j, s.faults)
	now.Conditions = s.pipeline.conditions(c)
	return &now
}

// recogniseSmaller ends the search once the case has shrunk to just what a bug needs, or crashes where it does. A bug
// that needs more is not passed over that way, and one that needs less shows in cases that lack the rest.
func (s *Search) recogniseSmaller(c *plan.Case, j judge.Judgement) {
	if len(s.had) == 0 || s.inFull || c.Query == nil {
		return
	}
	now := s.causeNow(c, j)
	operators, _ := c.Size()
	for _, bug := range s.fitting(now) {
		if s.cleared[bug] == operators || !bug.Cause.mirrors(now) {
			continue
		}
		if !s.heldTo(bug, *now) && !s.blamedOn(c, bug.Cause.Blame) {
			s.cleared[bug] = operators
			continue
		}
		if !s.looksCloser(bug) {
			s.recognised = bug
			s.giveUp()
		}
		return
	}
}

func (s *Search) blamedOn(c *plan.Case, switches []string) bool {
	_, exact := s.tryBlame(c, s.fault.Judgement, switches)
	return exact
}

// heldTo reports whether an error is the bug under the blame that the search is held to, whichever step breaks it.
func (s *Search) heldTo(bug *Bug, now Cause) bool {
	now.Blame, now.Step, now.Basis = s.blame.Switches, s.guilty, step.Proved
	return s.held && !bug.Form && now.Symptom == errorSymptom && bug.Cause.Same(&now)
}

// mirrors reports whether a fault that fits the bug looks just like it, blame aside.
func (a *Cause) mirrors(now *Cause) bool {
	if a.sameStack(now) {
		return true
	}
	alike := *now
	alike.Step, alike.Basis, alike.Blame, alike.Narrow = a.Step, a.Basis, a.Blame, a.Narrow
	return slices.Equal(weighing(a.Conditions, shape), weighing(now.Conditions, shape)) && a.Same(&alike)
}

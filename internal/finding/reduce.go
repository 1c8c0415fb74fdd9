package finding

import (
	"context"
	"slices"

	"github.com/planfuzz/planfuzz/internal/finding/step"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/plan"
)

// reduce shrinks and blames the fault. It returns the cases to confirm, the best first.
//
// To blame a large case and hold each step to that blame costs as much as the shrinking, and few
// searches stray without it. So a plan shrinks freely first, and again if it may have left its bug.
func (s *Search) reduce() (finalists []*plan.Case) {
	large, effort := s.fault, judge.Thorough
	if large.Case.SQL == "" {
		effort, finalists = judge.Normal, s.shrinkAndBlame()
		// To blame wrong odds on a large case takes thousands of runs, which is too many for a repeat that fails nothing.
		mereNote := s.recognised != nil && large.Judgement.Verdict == judge.WrongDistribution && !s.pipeline.Fails(large.Judgement)
		if s.err != nil || mereNote || s.explains(large, finalists[0]) {
			return finalists
		}
	}
	small, smallBlame := s.fault, s.blame
	s.fault = large
	s.findBlame(large.Case, effort)
	first := s.blame
	s.held = true
	ofLarge, ofSmall := causeOf(large.Judgement, nil), causeOf(small.Judgement, nil)
	if finalists != nil && ofLarge.samePlace(&ofSmall) && nested(smallBlame.Switches, first.Switches) {
		s.fault, s.blame = small, smallBlame
		return finalists // the two would be one finding
	}
	if finalists != nil && subset(smallBlame.Switches, first.Switches) {
		s.fault, s.blame = small, smallBlame
	} else {
		if finalists != nil {
			s.leave(finalists[0], small, smallBlame)
		}
		finalists = s.shrinkAndBlame()
	}
	// Rules that only set the scene drop out of the blame as a case shrinks. The guilty one must not.
	if lost := judge.Without(first.Switches, s.blame.Switches); len(lost) > 0 && !s.cutShort {
		small, s.fault = s.fault, large
		if guilty := s.provedStep(large.Case, first.Switches); slices.Contains(lost, guilty) {
			s.leave(finalists[0], small, s.blame)
			s.blame, s.guilty = first, guilty
			return s.shrinkAndBlame()
		}
		s.fault = small
	}
	return finalists
}

// explains reports whether the small case surely has the large one's bug: that one has the same
// blame, or needs more and is first broken by the same step.
func (s *Search) explains(large Fault, small *plan.Case) bool {
	if s.sameStructure(large, small) {
		return true
	}
	enough, exact := s.tryBlame(large.Case, large.Judgement, s.blame.Switches)
	if enough || len(s.blame.Switches) == 0 || s.err != nil {
		return exact
	}
	ofLarge, err := step.First(s.ctx, s.judge, large.Case, large.Judgement, nil)
	if s.abort(err); !slices.Contains(s.blame.Switches, ofLarge) {
		return false
	}
	ofSmall, err := step.First(s.ctx, s.judge, small, s.fault.Judgement, s.judge.Others(s.blame.Switches))
	s.abort(err)
	return ofSmall == ofLarge
}

// tryBlame reports whether c has the fault with only those switches on, and whether it then needs each.
func (s *Search) tryBlame(c *plan.Case, fault judge.Judgement, on []string) (enough, exact bool) {
	if fault.Verdict == judge.ReferenceDisagreement {
		return true, len(on) == 0 // it has no blame
	}
	showsWith := func(on []string) bool {
		shows, err := s.judge.Shows(s.ctx, judge.Question{Case: c, Off: s.judge.Others(on)}, fault)
		s.abort(err)
		return shows
	}
	if !showsWith(on) {
		return false, false
	}
	return true, !slices.ContainsFunc(on, func(name string) bool { return showsWith(judge.Without(on, []string{name})) })
}

// shrinkAndBlame shrinks the case as it was found, until it is minimal or is recognised.
func (s *Search) shrinkAndBlame() []*plan.Case {
	limit := s.limit
	s.limit, s.giveUp = context.WithCancel(limit)
	s.recognised, s.cutShort, s.cleared = nil, false, map[*Bug]int{}
	finalists := s.shrink()
	s.giveUp()
	s.limit = limit
	if s.recognised != nil {
		s.blame, s.cutShort = judge.Blame{Switches: s.recognised.Cause.Blame}, false
	} else {
		s.blameSmall(finalists[0])
	}
	return finalists
}

func (s *Search) shrink() []*plan.Case {
	large := s.fault.Case
	switch {
	case s.fault.Judgement.Smaller != nil && s.pipeline.Text != nil:
		return append(s.pipeline.Text(s, s.fault.Judgement.Smaller), large)
	case large.SQL != "" && s.pipeline.Text != nil && !s.judge.OwnRules():
		return append(s.pipeline.Text(s, large), large)
	case large.Query == nil:
		s.cutShort = true
		return []*plan.Case{large}
	case len(s.trail) > 0:
		s.hasty = true // as the steps that follow are
		return []*plan.Case{s.shrinkOn(s.retreat()), large}
	}
	return []*plan.Case{s.Plan(large), large}
}

// findBlame blames c. It tries first the switches that were to blame before.
func (s *Search) findBlame(c *plan.Case, effort judge.Effort) {
	if s.err != nil {
		return
	}
	hints := [][]string{s.blame.Switches, s.fault.Base.Blame}
	for _, bug := range s.fitting(s.causeNow(c, s.fault.Judgement)) {
		if !slices.ContainsFunc(hints, func(hint []string) bool { return slices.Equal(hint, bug.Cause.Blame) }) {
			hints = append(hints, bug.Cause.Blame)
		}
	}
	// Blame judges a case dozens of times, and on many rows the evaluator is the slower reference.
	const manyRows = 200
	if _, n := c.Size(); n > manyRows && c.SQL != "" && s.shows(judge.Question{Case: TextOf(c)}) {
		c = TextOf(c)
	}
	fault := s.fault.Judgement
	fault.Support = s.Support
	blame, err := s.judge.Blame(s.ctx, c, fault, effort, hints...)
	s.abort(err)
	s.blame = blame
}

func (s *Search) blameSmall(small *plan.Case) {
	first := s.blame
	if !s.cutShort {
		s.findBlame(small, judge.Thorough) // only a small case makes that many runs cheap
		return
	}
	// The case has failed with the first blame alone, so one that names more has missed it by chance.
	s.findBlame(small, judge.Normal)
	if s.held && !subset(s.blame.Switches, first.Switches) {
		s.blame = first
	}
}

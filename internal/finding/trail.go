package finding

import (
	"slices"
	"sort"

	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/plan"
)

// Plan shrinks c's plan, and leaves its text behind.
func (s *Search) Plan(c *plan.Case) *plan.Case {
	s.trail = nil
	return s.shrinkOn(PlanOf(c))
}

// shrinkOn shrinks the plan at the end of the trail. To make sure of each step would cost as much
// as the step, and few are wrong. So it makes sure only of the last case.
func (s *Search) shrinkOn(c *plan.Case) *plan.Case {
	s.hasty = true
	small := s.descend(c)
	s.hasty = false
	if s.recognised == nil && s.refuted(small) {
		return s.descend(s.retreat())
	}
	return small
}

// refuted reports whether a sure verdict on c goes against the hasty one.
func (s *Search) refuted(c *plan.Case) bool {
	if !slices.Contains([]judge.Verdict{judge.WrongResult, judge.WrongDistribution, judge.Hang}, s.Verdict()) {
		return false
	}
	q := judge.Question{Case: c, Effort: s.Effort, Timeout: s.Timeout}
	if s.Verdict() == judge.WrongDistribution {
		q.Effort = judge.Thorough // fewer runs often fail to convict, which would send the search back for nothing
	}
	got, shows := s.seek(q)
	// An illegal answer was seen, so a legal one only says that the fault comes and goes.
	return !shows && (got.Verdict != judge.OK || s.Verdict() != judge.WrongResult) && got.Verdict != judge.WrongResult
}

// descend shrinks a plan, and adds each step to the trail.
func (s *Search) descend(c *plan.Case) *plan.Case {
	s.trail = append(s.trail, Fault{Case: c, Judgement: s.fault.Judgement})
	testsRaces := !s.fault.Judgement.Costly()
	fails := func(c *plan.Case) bool {
		if !s.Fails(c) {
			// A fault that needs a setting may be a race, and each miss would then leave a needless part.
			if best := s.trail[len(s.trail)-1].Case; testsRaces && len(c.Settings) < len(best.Settings) && s.err == nil {
				var err error
				s.judge, err = s.judge.ForRaces(s.ctx, best, s.fault.Judgement)
				s.abort(err)
				testsRaces = false
			}
			return false
		}
		s.trail = append(s.trail, Fault{Case: c, Judgement: s.fault.Judgement})
		return true
	}
	s.Effort = judge.Quick
	small := s.Minimize(c, fails)
	// A few runs a step make the big cuts. The steps that they missed get more.
	if plan.Volatile(small.Query) && s.judge.Target.Dialect() != nil || s.judge.Insists() {
		s.Effort = judge.Normal
		small = s.Minimize(small, fails)
	}
	return small
}

// retreat goes back along the trail to a case that passes the tests of [Search.Fails], which have
// grown stricter since. The steps up to there need not be taken again.
func (s *Search) retreat() *plan.Case {
	steps := s.trail[1:]
	last := sort.Search(len(steps), func(i int) bool {
		s.fault.Judgement = steps[i].Judgement
		_, fails := s.keepsFault(steps[i].Case)
		return !fails
	})
	kept := s.trail[last]
	s.trail, s.fault.Judgement = slices.Clip(s.trail[:last]), kept.Judgement
	return kept.Case
}

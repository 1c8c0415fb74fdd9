package finding

import (
	"slices"

	"github.com/planfuzz/planfuzz/internal/finding/step"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/shrink"
)

// A case with more operators or rows has too many neighbours to list.
const (
	maxOperators = 24
	maxRows      = 200
)

// describe makes a finding of c, which has the fault with the search's blame.
func (s *Search) describe(c *plan.Case, minimal bool) *Finding {
	j := s.fault.Judgement
	if c != s.fault.Case {
		if got, shows := s.seek(judge.Question{Case: c}); shows {
			j = got
		}
	}
	if len(s.faults) > 1 && s.err == nil {
		needed, err := s.pipeline.neededFaults(s.ctx, c, j, s.faults)
		s.abort(err)
		s.faults, s.judge = needed, s.pipeline.With(needed)
	}
	f := s.fault.Base
	f.Case, f.Faults, f.CutShort, f.FailsWith = c, s.faults, !minimal, nil
	f.Blame, f.Suspects = s.blame.Switches, s.blame.Suspects
	SetEvidence(&f, j)

	needs, shown, neighbours := s.needs(c)
	if minimal && slices.Contains(needs, reopened) {
		// On a damaged structure, a neighbour may fail by another bug.
		whole := s.causeNow(c, j)
		if whole.storedEvents() == nil {
			needs = whole.Conditions
		}
	}
	guilty := s.step(c, s.blame.Switches, neighbours)
	f.Step, f.StepBasis, f.StepDiff = guilty.Rule, guilty.Basis, guilty.Diff
	f.Needs = inWords(shown)
	if minimal {
		f.Needs = inWords(needs) // no cut is left, so all that the case has is needed
	}
	f.ID = Of(&f).ID()

	cause := causeOf(j, s.faults)
	cause.Step, cause.Basis, cause.Blame, cause.Conditions = f.Step, f.StepBasis, f.Blame, needs
	cause.Narrow = s.pipeline.isNarrow(f.Step)
	return &Finding{File: &f, Judgement: j, Cause: cause, Fails: s.pipeline.Fails(j), races: s.judge.Insists()}
}

// needs tries, for each condition of c, the nearest smaller case that lacks it. It returns the conditions
// that the fault may need, those of them that it is shown to need, and the cases that pass.
func (s *Search) needs(c *plan.Case) (needs, shown []string, neighbours []*plan.Case) {
	all := s.pipeline.conditions(c)
	operators, rows := c.Size()
	if c.Query == nil || operators > maxOperators || rows > maxRows {
		return all, nil, nil
	}
	if c.SQL != "" && !s.shows(judge.Question{Case: PlanOf(c)}) {
		return all, nil, nil
	}
	lacking := map[string]*plan.Case{}
	kept := map[string]int{}
	for candidate := range shrink.Plans(PlanOf(c)) {
		lost := judge.Without(all, s.pipeline.conditions(candidate))
		for _, name := range lost {
			// The big cuts come first, so of two that lose as little, the later is the nearer.
			if len(all)-len(lost) >= kept[name] {
				lacking[name], kept[name] = candidate, len(all)-len(lost)
			}
		}
	}
	passes := map[*plan.Case]bool{}
	for _, name := range all {
		neighbour := lacking[name]
		if _, tried := passes[neighbour]; neighbour != nil && !tried {
			passes[neighbour] = !s.shows(judge.Question{Case: neighbour})
		}
		if neighbour == nil || passes[neighbour] {
			needs = append(needs, name)
		}
		if passes[neighbour] {
			shown = append(shown, name)
		}
		if passes[neighbour] && !slices.Contains(neighbours, neighbour) {
			neighbours = append(neighbours, neighbour)
		}
	}
	return needs, shown, neighbours
}

func (s *Search) step(c *plan.Case, blame []string, neighbours []*plan.Case) step.Result {
	if s.err != nil {
		return step.Result{}
	}
	fault := s.fault.Judgement
	fault.Support = s.Support
	result, err := step.Find(s.ctx, s.judge, c, fault, blame, neighbours)
	s.abort(err)
	return result
}

// provedStep returns the step that is proved to break c's plan, or nothing.
func (s *Search) provedStep(c *plan.Case, blame []string) string {
	if result := s.step(c, blame, nil); result.Basis == step.Proved {
		return result.Rule
	}
	return ""
}

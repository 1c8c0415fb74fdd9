package finding

import (
	"cmp"
	"slices"

	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/internal/judge/rows"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/shrink"
)

// leave gives up a small case that may be of another bug. Its fault has been seen, and must not be lost.
func (s *Search) leave(small *plan.Case, fault Fault, blame judge.Blame) {
	if s.pipeline.Strayed == nil || s.err != nil {
		return
	}
	// With one planted fault there is no other bug, and a case that is still large cannot be told for another.
	if len(s.faults) == 1 || s.cutShort {
		return
	}
	stray := *s
	stray.fault, stray.blame = fault, blame
	out, err := stray.asStray(small)
	if out.Repeat != nil || out.Finding != nil && out.Finding.Fails {
		err = cmp.Or(err, s.pipeline.Strayed(out))
		s.had = s.pipeline.bugs()
	}
	s.abort(err)
}

// plainerForm returns the bug that a finding shrinks to once it is no longer held to its blame. To be held,
// a case may keep parts whose only work is to stand in for a switch that sets the scene.
//
// A cut may as well lead to a neighbouring bug. So the error must stay the same, or the hazard; or
// else the parts must have forced on just the switches that the plainer case is blamed on.
func (s *Search) plainerForm(found *Finding) *Bug {
	marked := found.Cause.Symptom == errorSymptom || needsOf(&found.Cause).hazardous()
	forced := judge.Without(found.Suspects, s.judge.Target.Info().Mandatory)
	if !marked && len(forced) == 0 || !s.held || s.cutShort || found.Case.SQL != "" || len(s.faults) > 0 || len(s.pipeline.bugs()) == 0 {
		return nil
	}
	free := *s
	free.held, free.guilty, free.inFull = false, "", true
	small := free.Plan(found.Case)
	if free.err != nil || free.cutShort || small == free.trail[0].Case {
		s.abort(free.err)
		return nil
	}
	free.blameSmall(small)
	inherited, _, err := s.pipeline.Inherited(s.ctx, small, free.fault.Judgement)
	if s.abort(err); inherited {
		return nil
	}
	plain := free.describe(small, true)
	out, err := s.pipeline.Place(s.ctx, plain)
	s.abort(cmp.Or(free.err, err))
	if out.Finding != nil {
		free.leave(small, free.fault, free.blame)
		s.abort(free.err)
	}
	gained := judge.Without(plain.Blame, found.Blame)
	kept := marked || len(gained) > 0 && subset(gained, forced)
	if out.Repeat == nil || !out.Repeat.takes(found.Fails) || !kept || !plain.Cause.plainerThan(&found.Cause) {
		return nil
	}
	return out.Repeat
}

// plainerThan reports whether a fault that is a few cuts from b has kept to b's bug.
func (a *Cause) plainerThan(b *Cause) bool {
	keepsHazards := subset(weighing(b.Conditions, hazard), a.Conditions)
	return !a.provedApart(b) && nested(a.Blame, b.Blame) && keepsHazards && subset(weighing(a.Conditions, rare), b.Conditions)
}

// faultOfReference returns a case one cut from small, if the unoptimized run alone is wrong there. A case that only that
// run can judge may keep a native call just to keep the evaluator out, and its blame then names the rules that mend it.
func (s *Search) faultOfReference(small *plan.Case) (Fault, bool) {
	if s.Verdict() != judge.WrongResult || small.SQL != "" || s.cutShort || !isNative(small) {
		return Fault{}, false
	}
	sought, _ := s.seek(judge.Question{Case: small})
	for c := range shrink.Plans(small) {
		if isNative(c) {
			continue
		}
		got, err := s.judge.Ask(s.ctx, judge.Question{Case: c, Effort: judge.Thorough})
		if s.abort(err); err != nil {
			break
		}
		if got.Verdict == judge.ReferenceDisagreement && reverses(got, sought) {
			return Fault{Case: c, Judgement: got, Base: s.fault.Base}, true
		}
	}
	return Fault{}, false
}

// reverses reports whether a disagreement has for its wrong rows those that a fault took for the right ones.
// A plainer call has other values, so it is enough that the two differing counts of rows change places.
func reverses(disagreement, fault judge.Judgement) bool {
	right, wrong := len(disagreement.Expected), len(disagreement.Actual)
	countsSwap := right != wrong && right == len(fault.Actual) && wrong == len(fault.Expected)
	return countsSwap || rows.Exact().Difference(disagreement.Actual, fault.Expected) == rows.Difference{}
}

func isNative(c *plan.Case) bool { return slices.Contains(plan.Features(c), "native") }

// asStray says which bug the small case is, and confirms a new one.
func (s *Search) asStray(small *plan.Case) (Outcome, error) {
	if s.recognised != nil {
		return Outcome{Repeat: s.recognised}, nil
	}
	out, err := s.identify(small)
	if err != nil || out.Finding == nil || !out.Finding.Fails {
		return out, err
	}
	return s.pipeline.settle(s.ctx, out.Finding)
}

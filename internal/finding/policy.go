package finding

import (
	"slices"

	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/oracle"
)

// Fails reports whether a judgement fails a run, a replay or a test. Engines promise
// little about errors and odds, so on them those count only if the pipeline is strict.
func (p *Pipeline) Fails(j judge.Judgement) bool {
	switch j.Verdict {
	case judge.WrongDistribution, judge.NewError, judge.LostError:
		return p.Strict || j.Unexcused || p.Judge.OwnRules()
	case judge.ReferenceDisagreement:
		// With no switch and no second engine, the evaluator is the only reference there is.
		alone := len(p.Judge.Target.Info().Switches) == 0 && p.Judge.Second == nil
		return p.Strict || alone
	}
	return j.Verdict.Faulty()
}

// Rank orders verdicts, the most telling first.
func Rank[V judge.Verdict | oracle.Verdict](v V) int {
	return slices.Index([]judge.Verdict{
		judge.WrongResult, judge.WrongDistribution, judge.NewError, judge.LostError,
		judge.Crash, judge.Hang, judge.InvalidPlan, judge.ReferenceDisagreement,
	}, judge.Verdict(v))
}

func wrongRows(j judge.Judgement) bool {
	rowVerdicts := []judge.Verdict{judge.WrongResult, judge.WrongDistribution, judge.ReferenceDisagreement}
	return j.Error == "" && slices.Contains(rowVerdicts, j.Verdict)
}

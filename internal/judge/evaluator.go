package judge

import (
	"context"
	"errors"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/plan"
)

// How often a query runs whose answer is random: at first, and at most.
const (
	quickRuns    = 5
	shrinkRuns   = 16
	searchRuns   = 48
	thoroughRuns = 128
	maxRuns      = 1024
)

// evaluator is the [Reference] that holds an engine to a plan's legal answers.
type evaluator struct {
	*legal
	// off is the unoptimized run. If checkOff is set, it is taken even if the subject is right.
	off      *Runner
	checkOff bool
	// vouched is set if a witness has sided with the evaluator on this case before. A search asks for no other.
	vouched bool
}

// runs returns how many answers the subject must give.
func (e evaluator) runs(t *Trial) int {
	runs := quickRuns
	switch {
	case !e.Volatile && (!t.careful() || !plan.Volatile(t.Case.Query)):
		// An engine may move a call that no row reaches, or draw while it plans, so careful work repeats that too.
		return 1
	case t.Effort == Thorough && t.Sought == WrongResult:
		// A case that a few runs a step have shrunk fails often, so these are enough to clear it.
		return t.Subject.host.afford(searchRuns)
	case t.Effort == Thorough:
		return t.Subject.host.afford(thoroughRuns)
	case t.Sought == "" && len(e.Outcomes) == 1:
		return 2
	case t.Sought != "" && t.Effort == Normal:
		runs = shrinkRuns
	}
	if t.Sought == WrongDistribution {
		runs *= 2
	}
	return t.Subject.host.afford(runs)
}

// Judge implements [Reference].
func (e evaluator) Judge(ctx context.Context, t *Trial) Judgement {
	// Most cuts of a disagreement pass, and the unoptimized run alone tells so.
	if t.Sought == ReferenceDisagreement && t.repeatable() && !plan.Volatile(t.Case.Query) && e.agrees(ctx, t, e.off) {
		return Unjudged(Inconclusive, "the unoptimized run sides with the evaluator")
	}
	var answers [][]plan.Row
	var odds *oddsTest
	if e.hasOdds() && t.Wants(WrongDistribution) {
		odds = newOddsTest(e.legal)
	}
	if odds != nil && t.Hasty {
		odds.proof = suspicion
	}
	// The batches grow, so that a fault that shows at once costs few.
	for batch := min(e.runs(t), quickRuns); batch > 0; batch = e.nextBatch(t, len(answers), odds) {
		more, failure := t.Subject.Repeat(ctx, batch)
		if failure != nil {
			return t.Failed(ctx, failure, e.off, e.errorRules(t))
		}
		if answer, found := e.firstIllegal(more); found {
			return e.illegal(ctx, t, answer)
		}
		answers = append(answers, more...)
		if odds != nil && odds.convicts(more) {
			answer, reason := odds.surplus(answers[:odds.runs])
			return e.against(WrongDistribution, answer, reason)
		}
	}
	if e.checkOff && t.Wants(ReferenceDisagreement) {
		return e.checkUnoptimized(ctx, t, answers[0])
	}
	return e.passed(answers[0])
}

func (e evaluator) errorRules(t *Trial) ErrorRules {
	rules := ErrorRules{Legal: e.mayFail(), Infallible: !plan.Fallible(t.Case.Query), Evidence: e.passed(nil)}
	if !e.Complete {
		rules.Excuse = "there are " + e.gap()
	}
	return rules
}

// nextBatch returns how many more runs to take after done legal ones: the rest
// of the fixed count, or more for as long as the odds look wrong.
func (e evaluator) nextBatch(t *Trial, done int, odds *oddsTest) int {
	if rest := e.runs(t) - done; rest > 0 {
		return max(2, min(rest, 2*done))
	}
	// Outside thorough work, a fault that takes ever more runs is not worth them.
	most, doubt := maxRuns/4, 1.0
	if t.Effort == Thorough {
		most, doubt = maxRuns, 0
	}
	if odds == nil || odds.evidence() < doubt {
		return 0
	}
	return min((done+1)/2, t.Subject.host.afford(most)-done)
}

// illegal decides who is wrong when an answer is none of the listed ones.
func (e evaluator) illegal(ctx context.Context, t *Trial, answer []plan.Row) Judgement {
	if e.mustFail() {
		return e.lostError(ctx, answer)
	}
	if gap := e.gap(); gap != "" {
		return Unjudged(Inconclusive, "%s", gap)
	}
	wrong := e.against(WrongResult, answer, "")
	settled := !t.Wants(WrongResult) && !t.Wants(ReferenceDisagreement) || t.Sought != "" && e.vouched || t.trusts()
	if settled || e.agrees(ctx, t, e.off) {
		return wrong
	}
	if plain := t.plainly(); plain != nil && e.agrees(ctx, t, plain) {
		return wrong
	}
	second := t.SecondOpinion(ctx, t.Case, false)
	if second != nil && e.agrees(ctx, t, second) {
		return wrong
	}
	return wrong.as(ReferenceDisagreement, wrong.Reason+", and the unoptimized run does not side with the evaluator", "")
}

// agrees reports whether a witness runs, and gives only legal answers.
func (e evaluator) agrees(ctx context.Context, t *Trial, witness *Runner) bool {
	runs := 1
	if e.Volatile && t.Sought == "" {
		runs = max(e.runs(t), witness.host.afford(shrinkRuns))
	} else if e.Volatile {
		runs = min(2*e.runs(t), witness.host.afford(shrinkRuns))
	}
	answers, failure := witness.Repeat(ctx, runs)
	_, found := e.firstIllegal(answers)
	return failure == nil && !found
}

func (e evaluator) lostError(ctx context.Context, answer []plan.Row) Judgement {
	_, failure := e.off.Once(ctx)
	if failure == nil || failure.Kind != engine.Failed {
		return Unjudged(Inconclusive, "the engine raises no error where the evaluator does")
	}
	reason := "the unoptimized run fails: " + firstLine(failure)
	return Judgement{Verdict: LostError, Reference: ByEvaluator, Actual: answer, Reason: reason}
}

// checkUnoptimized holds the evaluator against the engine without its optimizer.
func (e evaluator) checkUnoptimized(ctx context.Context, t *Trial, optimized []plan.Row) Judgement {
	answers, _ := e.off.Repeat(ctx, e.runs(t)) // a run that fails contradicts nothing
	answer, found := e.firstIllegal(answers)
	if !found || e.gap() != "" {
		return e.passed(optimized)
	}
	j := e.against(ReferenceDisagreement, answer, "")
	j.Reason += ", in the unoptimized run alone"
	return j
}

// rootCause drops the particulars of an error, so that reasons can be counted.
func rootCause(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}

package oracle

import (
	"context"
	"errors"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/worker/errtext"
	"github.com/planfuzz/planfuzz/plan"
)

// How often a query runs whose answer is random: at first, and at most.
const (
	quickRuns   = 5
	shrinkRuns  = 16
	carefulRuns = 128
	maxRuns     = 1024
)

// trial judges a query that really runs, optimized and not, against its legal answers.
type trial struct {
	*question
	on, off *query
	// legal is nil if the evaluator cannot tell; unknown then says why.
	legal   *legal
	unknown error
	// checkOff runs the unoptimized query even if the optimized one is right.
	checkOff bool
	fired    []string
}

func (t *trial) judge(ctx context.Context) (Judgement, error) {
	j, err := t.verdict(ctx)
	j.Fired = t.fired
	return j, err
}

func (t *trial) runs() int {
	switch {
	case t.legal == nil || !t.legal.Volatile:
		return 1
	case t.careful:
		return t.on.host.afford(carefulRuns)
	case t.hasty && t.only == WrongDistribution:
		return t.on.host.afford(2 * quickRuns)
	case t.hasty:
		return t.on.host.afford(quickRuns)
	case t.only == WrongDistribution:
		return t.on.host.afford(2 * shrinkRuns)
	case t.only != "":
		return t.on.host.afford(shrinkRuns)
	case len(t.legal.Outcomes) == 1:
		return 2
	}
	return t.on.host.afford(quickRuns)
}

func (t *trial) verdict(ctx context.Context) (Judgement, error) {
	var answers [][]plan.Row
	var odds *oddsTest
	if t.legal != nil && t.legal.hasOdds() && t.wants(WrongDistribution) {
		odds = newOddsTest(t.legal)
	}
	// The runs double, so that a fault that shows at once costs few.
	for batch := min(t.runs(), quickRuns); batch > 0; batch = t.nextBatch(len(answers), odds) {
		resp, failure, err := t.on.run(ctx, batch)
		if answers == nil {
			t.fired = resp.Fired
		}
		switch {
		case err != nil:
			return Judgement{}, err
		case failure != nil:
			return t.failed(ctx, failure)
		case t.legal == nil:
			return t.onAgainstOff(ctx, resp.Answers[0])
		}
		if rows, found := t.legal.firstIllegal(resp.Answers); found {
			return t.illegal(ctx, rows)
		}
		answers = append(answers, resp.Answers...)
		for odds != nil && odds.runs < len(answers) {
			if odds.observe(answers[odds.runs]); odds.evidence() >= conviction {
				rows, reason := odds.surplus(answers[:odds.runs])
				return t.legal.against(WrongDistribution, rows, reason), nil
			}
		}
	}
	if t.checkOff && t.wants(ReferenceDisagreement) {
		return t.checkUnoptimized(ctx, answers[0])
	}
	return t.legal.passed(answers[0]), nil
}

// nextBatch returns how many more runs to take after done legal ones: the rest
// of the fixed count, or more for as long as the odds look wrong.
func (t *trial) nextBatch(done int, odds *oddsTest) int {
	if rest := t.runs() - done; rest > 0 {
		return max(2, min(rest, 2*done))
	}
	// Outside careful work, a fault that takes ever more runs is not worth them.
	most, doubt := maxRuns/4, 1.0
	if t.careful {
		most, doubt = maxRuns, 0
	}
	if odds == nil || odds.evidence() < doubt || done >= t.on.host.afford(most) {
		return 0
	}
	return done
}

// illegal decides who is wrong when rows are none of the listed answers.
func (t *trial) illegal(ctx context.Context, rows []plan.Row) (Judgement, error) {
	if t.legal.mustFail() {
		return t.lostError(ctx, rows)
	}
	if gap := t.legal.gap(); gap != "" {
		return inconclusive("%s", gap), nil
	}
	if !t.wants(WrongResult) && !t.wants(ReferenceDisagreement) {
		return t.legal.against(WrongResult, rows, ""), nil
	}
	right, err := t.agrees(ctx, t.off)
	if err != nil || right {
		return t.legal.against(WrongResult, rows, ""), err
	}
	second, err := t.secondOpinion(ctx, t.c, t.on.host)
	if err == nil && second != nil {
		right, err = t.agrees(ctx, second)
	}
	if right {
		return t.legal.against(WrongResult, rows, ""), err
	}
	j := t.legal.against(ReferenceDisagreement, rows, "")
	j.Reason += ", and the unoptimized run does not side with the evaluator"
	return j, err
}

// agrees reports whether a reference query runs, and gives only legal answers.
func (t *trial) agrees(ctx context.Context, reference *query) (bool, error) {
	runs := 1
	if t.legal.Volatile {
		if runs = min(2*t.runs(), reference.host.afford(shrinkRuns)); t.only == "" {
			runs = max(t.runs(), reference.host.afford(shrinkRuns))
		}
	}
	resp, failure, err := reference.run(ctx, runs)
	if err != nil || failure != nil {
		return false, err
	}
	_, found := t.legal.firstIllegal(resp.Answers)
	return !found, nil
}

func (t *trial) lostError(ctx context.Context, rows []plan.Row) (Judgement, error) {
	_, failure, err := t.off.run(ctx, 1)
	if failure == nil || failure.Kind != engine.Failed {
		return inconclusive("the engine raises no error where the evaluator does"), err
	}
	return Judgement{Verdict: LostError, Actual: rows, Reason: "the unoptimized run fails: " + errtext.Line(failure.Message)}, err
}

// checkUnoptimized holds the evaluator against the engine without its optimizer.
func (t *trial) checkUnoptimized(ctx context.Context, optimized []plan.Row) (Judgement, error) {
	resp, failure, err := t.off.run(ctx, t.runs())
	if err != nil {
		return Judgement{}, err
	}
	if failure == nil && t.legal.gap() == "" {
		if rows, found := t.legal.firstIllegal(resp.Answers); found {
			j := t.legal.against(ReferenceDisagreement, rows, "")
			j.Reason += ", in the unoptimized run alone"
			return j, nil
		}
	}
	return t.legal.passed(optimized), nil
}

// rootCause drops the particulars of an error, so that reasons can be counted.
func rootCause(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}

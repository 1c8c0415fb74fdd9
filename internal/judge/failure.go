package judge

import (
	"context"
	"time"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/worker/errtext"
	"github.com/planfuzz/planfuzz/plan"
)

// TimedOut is the error of a hang that met the limit of time.
const TimedOut = "timed out"

// ErrorRules is what a reference knows of the errors that a query may raise on its data.
type ErrorRules struct {
	// Legal is set if such an error is a right answer.
	Legal bool
	// Excuse, if set, says why an error in only one of two runs proves nothing.
	Excuse string
	// Infallible is set if nothing in the query can fail.
	Infallible bool
	// Undefined is set if a value may be undefined. That excuses an error of both runs, and not of one.
	Undefined bool
	// Unguarded is set if nothing keeps a row from an expression, so that the order of
	// evaluation cannot explain an error.
	Unguarded bool
	// Draws is set if a text draws.
	Draws bool
	// Evidence holds the rows that the reference expects, if it knows them.
	Evidence Judgement
}

// Failed judges a subject that gave no rows. off is its unoptimized run.
func (t *Trial) Failed(ctx context.Context, failure *engine.Error, off *Runner, rules ErrorRules) Judgement {
	switch {
	case failure.Kind == engine.BadSetup:
		return SetupFailed(failure)
	case t.endless(failure):
		return t.hung(ctx, failure, off, rules)
	case failure.Kind == engine.TooLarge:
		return Unjudged(Inconclusive, "%s", firstLine(failure))
	case failure.Kind == engine.Crashed:
		return t.crashed(ctx, failure, off, rules)
	case failure.Kind == engine.Failed && rules.Legal:
		return rules.Evidence.as(OK, "", "")
	}
	return t.raised(ctx, failure, off, rules)
}

// SetupFailed judges a case whose database could not be built.
func SetupFailed(failure *engine.Error) Judgement {
	switch failure.Kind {
	case engine.Crashed:
		return Judgement{Verdict: Crash, Reason: "the engine crashed in the setup", Error: failure.Message}
	case engine.Timeout:
		return Unjudged(Inconclusive, "the setup timed out")
	}
	return Judgement{Verdict: Unsupported, Reason: "setup: " + firstLine(failure), SetupError: firstLine(failure)}
}

// failsAgain runs the subject once more, for a verdict that will stand alone: a
// worker may have been killed from outside, or the machine may have been busy.
func (t *Trial) failsAgain(ctx context.Context, kind engine.ErrorKind, runs int) bool {
	if t.Sought != "" || t.Repeated && kind == engine.Crashed {
		return true
	}
	_, again := t.Subject.Repeat(ctx, runs)
	return again != nil && (again.Kind == kind || kind == engine.Timeout && t.endless(again))
}

// endless reports whether a run may be one that does not end. A query that keeps on giving rows meets the limit of time
// or that of rows, by the machine's speed. Where it may draw or choose, so many rows may be a right answer.
func (t *Trial) endless(failure *engine.Error) bool {
	if failure.Kind == engine.TooLarge && errtext.IsFlood(failure.Message) {
		return t.Case.SQL == "" && plan.Deterministic(t.Case.Query)
	}
	return failure.Kind == engine.Timeout
}

// retries is how many runs a failure gets to show again: several if it may depend on a draw.
func (t *Trial) retries(several int) int {
	if t.Subject.batches > 0 {
		return t.Subject.host.afford(several)
	}
	return 1
}

func (t *Trial) crashed(ctx context.Context, failure *engine.Error, off *Runner, rules ErrorRules) Judgement {
	// The runs end at the first crash, so many cost little where it is real.
	runs := t.retries(thoroughRuns)
	switch {
	case rules.Draws && t.Subject.Writes:
		runs = t.Subject.host.afford(shrinkRuns) // each builds the database anew
	case rules.Draws:
		runs = t.Subject.host.afford(thoroughRuns)
	}
	if !t.failsAgain(ctx, engine.Crashed, runs) {
		return Unjudged(Inconclusive, "the engine crashed once, and not on retry")
	}
	j := rules.Evidence.as(Crash, "the engine crashed", failure.Message)
	if j.Reference == "" && t.Sought == "" {
		j.Expected, _ = off.Once(ctx) // it may crash too, and then no rows are expected
		j.Reference = ByUnoptimized
	}
	return j
}

func (t *Trial) hung(ctx context.Context, stopped *engine.Error, off *Runner, rules ErrorRules) Judgement {
	how := TimedOut
	if stopped.Kind == engine.TooLarge {
		how = firstLine(stopped)
	}
	if !t.Wants(Hang) {
		return Unjudged(Inconclusive, "%s", how)
	}
	// A reference within a tenth of the timeout rules out a query that is merely heavy.
	quick := t.Subject.Timeout / 10
	if t.Sought == Hang {
		quick *= 2 // the timeout is short in a search, and the last word is a full judgement
	}
	start := time.Now()
	want, failure := off.Once(ctx)
	if failure == nil && time.Since(start) > quick {
		// That run may have had to build the database again.
		start = time.Now()
		want, failure = off.Once(ctx)
	}
	if failure != nil || time.Since(start) > quick {
		return Unjudged(Inconclusive, "%s, and the unoptimized run is not quick either", how)
	}
	if !t.failsAgain(ctx, engine.Timeout, 1) {
		return Unjudged(Inconclusive, "%s once, and not on retry", how)
	}
	return rules.Evidence.orExpect(want).as(Hang, "the query does not end, and the unoptimized one is quick", how)
}

// raised judges a query that the engine rejected, or that failed on its data.
func (t *Trial) raised(ctx context.Context, failure *engine.Error, off *Runner, rules ErrorRules) Judgement {
	if !t.Wants(NewError) && !t.Wants(ReferenceDisagreement) {
		return Unjudged(Unsupported, "%s", firstLine(failure))
	}
	rejected := failure.Kind == engine.Rejected
	var want []plan.Row
	answers, other := off.Repeat(ctx, t.retries(shrinkRuns))
	if other == nil {
		want = answers[0]
	}
	switch {
	case other != nil && rejected:
		return Unjudged(Unsupported, "%s", firstLine(failure))
	case other != nil && rules.Infallible && !rules.Undefined:
		return rules.Evidence.as(ReferenceDisagreement, "both runs fail, and nothing in the plan can", failure.Message)
	case other != nil:
		// Engines may compute what the evaluator skips, such as a branch of CASE.
		return Unjudged(Inconclusive, "both runs fail: %s", firstLine(failure))
	case !rejected && rules.Excuse != "":
		return Unjudged(Inconclusive, "only the optimized run fails, but %s: %s", rules.Excuse, firstLine(failure))
	case !t.failsAgain(ctx, failure.Kind, t.retries(shrinkRuns)):
		return Unjudged(Inconclusive, "the query failed once, and not on retry: %s", firstLine(failure))
	}
	j := rules.Evidence.orExpect(want).as(NewError, "only the optimized run fails", failure.Message)
	// SQL leaves the order of evaluation open, which is no excuse for a failure to plan.
	j.Unexcused = rejected || rules.Unguarded || rules.Infallible
	if rejected {
		j.Reason = "only the optimized run cannot be planned"
	}
	return j
}

func firstLine(err error) string { return errtext.Cause(err.Error()) }

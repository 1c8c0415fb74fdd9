package oracle

import (
	"context"
	"time"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/worker/errtext"
	"github.com/planfuzz/planfuzz/plan"
)

// failed judges an optimized run that gave no rows.
func (t *trial) failed(ctx context.Context, failure *engine.Error) (Judgement, error) {
	switch failure.Kind {
	case engine.Crashed:
		return t.crashed(ctx, failure)
	case engine.Timeout:
		return t.timedOut(ctx)
	case engine.BadSetup:
		j := unsupported(failure)
		j.Reason = "setup: " + j.Reason
		return j, nil
	case engine.TooLarge:
		return inconclusive("%s", errtext.Line(failure.Message)), nil
	}
	if failure.Kind == engine.Failed && t.legal != nil && t.legal.mayFail() {
		return t.legal.passed(nil), nil
	}
	if !t.wants(NewError) && !t.wants(ReferenceDisagreement) {
		return unsupported(failure), nil
	}
	_, reference, err := t.off.run(ctx, 1)
	switch {
	case err != nil:
		return Judgement{}, err
	case reference == nil && t.legal != nil && !t.legal.Complete && failure.Kind == engine.Failed:
		return inconclusive("%s", t.legal.gap()), nil
	case reference == nil:
		return t.withError(NewError, "only the optimized run fails", failure), nil
	case failure.Kind == engine.Rejected:
		return unsupported(failure), nil
	case plan.Fallible(t.c.Query):
		// Engines may compute what the evaluator skips, such as a branch of CASE.
		return inconclusive("both runs fail, in a plan that can: %s", errtext.Gist(failure.Message)), nil
	}
	return t.withError(ReferenceDisagreement, "both runs fail, and nothing in the plan can", failure), nil
}

// crashed runs the query again: a worker may have been killed from outside.
func (t *trial) crashed(ctx context.Context, failure *engine.Error) (Judgement, error) {
	if t.only == "" {
		_, again, err := t.on.run(ctx, t.runs())
		if again == nil || again.Kind != engine.Crashed {
			return inconclusive("the engine crashed once, and not on retry"), err
		}
		failure = again
	}
	return t.withError(Crash, "the engine crashed", failure), nil
}

func (t *trial) timedOut(ctx context.Context) (Judgement, error) {
	if !t.wants(Hang) {
		return inconclusive("timed out"), nil
	}
	start := time.Now()
	_, reference, err := t.off.run(ctx, 1)
	// A reference within a tenth of the timeout rules out a query that is merely heavy.
	if err != nil || reference != nil || time.Since(start) > t.on.host.timeout/10/max(t.on.haste/2, 1) {
		return inconclusive("timed out, and the unoptimized run is not quick either"), err
	}
	if t.only == "" {
		if _, again, err := t.on.run(ctx, 1); again == nil || again.Kind != engine.Timeout {
			return inconclusive("timed out once, and not on retry"), err
		}
	}
	return t.withError(Hang, "the query does not end, and the unoptimized one is quick", &engine.Error{Message: "timed out"}), nil
}

func (t *trial) withError(v Verdict, reason string, failure *engine.Error) Judgement {
	var j Judgement
	if t.legal != nil {
		j = t.legal.passed(nil)
	}
	j.Verdict, j.Reason, j.Error = v, reason, failure.Message
	return j
}

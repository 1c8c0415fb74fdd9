package script

import (
	"context"
	"slices"
	"time"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/internal/worker/errtext"
	"github.com/planfuzz/planfuzz/plan"
)

// referenceRows chooses the reference and returns its answer, with a note that says why
// that is not the unoptimized run, or why there is none.
func (t *trial) referenceRows(ctx context.Context, got []plan.Row) ([]plan.Row, string, *engine.Error) {
	support, note := t.outer.Support, "the unoptimized run timed out"
	if support == nil {
		want, failure := t.recall(ctx, t.reference, t.c)
		support = t.reading.Probing.JoinSwitches
		switch {
		case failure == nil:
			return want, "", nil
		case failure.Kind != engine.Timeout:
			note = "the unoptimized run fails (" + errtext.Line(failure.Message) + ")"
		case t.quick:
			return nil, note, failure // a cut has made the query slow
		default:
			t.outer.Support, t.memory.support = support, support
		}
		hasSupport := len(judge.Without(t.info.Switches, support)) < len(t.info.Switches)
		if !hasSupport || t.build(ctx) != nil {
			return nil, note, failure
		}
	}
	start := time.Now()
	t.reference = t.supported(support)
	want, failure := t.recall(ctx, t.reference, t.c)
	if failure != nil {
		return nil, note + ", and it gives no answer with filter pushdown and join order on either", failure
	}
	if len(t.outer.Support) > 1 && t.volatile == "" && t.same(got, want) && !t.quick {
		want = t.withJoinOrderAlone(ctx, got, want, time.Since(start))
	}
	if len(t.outer.Support) == 1 {
		return want, note + ", so the reference ran with join order on", nil
	}
	return want, note + ", so the reference ran with filter pushdown and join order on", nil
}

// withJoinOrderAlone takes a reference that moves no filters, and so has fewer faults to share, if
// the engine has one and it tells the answers apart. It returns the answer of the reference that stays.
func (t *trial) withJoinOrderAlone(ctx context.Context, got, want []plan.Row, took time.Duration) []plan.Row {
	alone := []string{t.reading.Probing.JoinOrder}
	if !slices.Contains(t.info.Switches, alone[0]) {
		return want
	}
	narrow := t.supported(alone)
	narrow.Timeout = min(narrow.Timeout, narrow.Timeout/5+4*took)
	answer, failure := t.recall(ctx, narrow, t.c)
	if failure != nil || t.same(got, answer) {
		return want
	}
	t.reference = narrow
	t.outer.Support, t.memory.support = alone, alone
	return answer
}

// supported returns the reference with only these switches on.
func (t *trial) supported(on []string) *judge.Runner {
	return t.reference.With("the reference", func(req *engine.Request) {
		req.Unoptimized, req.Off = false, judge.Without(t.info.Switches, on)
	})
}

package replay

import (
	"context"
	"time"

	"github.com/planfuzz/planfuzz/internal/finding"
	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/plan"
)

// manyRows is where the evaluator takes longer than an engine's unoptimized run.
const manyRows = 200

// verdict judges c a few times, since a fault may not show in each. A script that
// needed a stand-in for its reference is too costly for that.
func verdict(ctx context.Context, o *oracle.Oracle, c *plan.Case) (oracle.Judgement, error) {
	if c.SQL != "" {
		start := time.Now()
		if j, err := finding.Thorough(o).Judge(ctx, c, nil); err != nil || j.Verdict != oracle.OK || j.Reason != "" || time.Since(start) > time.Second {
			return j, err
		}
	}
	return finding.Retry(ctx, o, c)
}

// fails reports whether a fault is one that fails the replay.
func (r *Replayer) fails(ctx context.Context, h *host, c *plan.Case, v oracle.Verdict) (bool, error) {
	if fails := finding.Fails(v, h.spec.Builtin(), r.Strict); fails || v != oracle.NewError || c.SQL == "" {
		return fails, nil
	}
	return false, nil
}

// blame judges c dozens of times, so it does without the plan of a large script if the text shows the fault.
func (h *host) blame(ctx context.Context, c *plan.Case, j oracle.Judgement, hint []string) (oracle.Blame, error) {
	if _, rows := c.Size(); rows > manyRows && c.SQL != "" && h.text != nil {
		if shows, err := finding.Thorough(h.Oracle).Shows(ctx, textOf(c), nil, j); err != nil {
			return oracle.Blame{}, err
		} else if shows {
			c = textOf(c)
		}
	}
	return finding.Thorough(h.Oracle).Blame(ctx, c, j, hint)
}

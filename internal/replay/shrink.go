package replay

import (
	"context"
	"errors"
	"time"

	"github.com/planfuzz/planfuzz/internal/campaign"
	"github.com/planfuzz/planfuzz/internal/triage"
	"github.com/planfuzz/planfuzz/plan"
)

// Shrink makes a faulty result's case as small as the time allows, and confirms
// it on a fresh engine. When ctx ends, it keeps the best case so far.
func (r *Replayer) Shrink(ctx context.Context, result *Result, most time.Duration) error {
	limit, cancel := context.WithTimeout(ctx, most)
	defer cancel()
	ctx = context.WithoutCancel(ctx)
	h, c := result.host, result.Case
	if c.Query != nil {
		c = &plan.Case{Tables: c.Tables, Query: c.Query, Settings: c.Settings}
	}
	small, err := triage.Reducer{Oracle: h.Oracle, Hints: [][]string{result.Blame}}.Reduce(ctx, limit, c, result.judgement)
	if err != nil {
		return err
	}
	f := small.File(*result.File)
	f.Case = campaign.Pin(f.Case, h.spec.Pinned())
	fresh, err := h.spec.Opener(r.ScriptJudge)(ctx)
	if err != nil {
		return err
	}
	defer fresh.Close()
	confirmed, err := triage.Confirm(ctx, fresh.Oracle, f)
	if err == nil && !confirmed {
		return errors.New("the shrunk case did not fail again on a fresh engine, so the fault comes and goes; try again")
	}
	result.File = f
	return err
}

package replay

import (
	"context"
	"errors"
	"time"

	"github.com/planfuzz/planfuzz/internal/finding"
	"github.com/planfuzz/planfuzz/internal/sqlread/cut"
	"github.com/planfuzz/planfuzz/plan"
)

// maxSavedRows is the most rows that a script's case file repeats in its plan.
// With more, the script is bound again when it is replayed.
const maxSavedRows = 1000

// Shrink makes a faulty result's case as small as the time allows, and confirms
// it on a fresh engine. When ctx ends, it keeps the best case so far. It returns
// the number of rows in the case's tables.
func (r *Replayer) Shrink(ctx context.Context, result *Result, most time.Duration) (rows int, err error) {
	limit, cancel := context.WithTimeout(ctx, most)
	defer cancel()
	ctx = context.WithoutCancel(ctx)
	h := result.host
	s := &shrinker{Replayer: r, host: h, result: result, ctx: ctx, limit: limit}
	var finalists []*plan.Case
	if result.Case.SQL == "" || h.spec.Builtin() {
		finalists = []*plan.Case{s.plan(result.Case)}
	} else {
		finalists = s.script()
	}
	if s.err != nil {
		return 0, s.err
	}
	fresh, err := h.spec.Opener(r.ScriptJudge)(ctx)
	if err != nil {
		return 0, err
	}
	defer fresh.Close()
	for _, c := range finalists {
		f := *result.File
		f.Case = c
		if confirmed, err := finding.Confirm(ctx, fresh.Oracle, &f); err != nil {
			return 0, err
		} else if !confirmed {
			continue
		}
		blame, err := h.blame(ctx, c, result.judgement, result.Blame)
		f.Blame, f.Suspects = blame.Switches, blame.Suspects
		f.ID, result.File = finding.Of(&f).ID(), &f
		if _, rows = c.Size(); c.SQL != "" && rows > maxSavedRows {
			f.Case = textOf(f.Case)
		} else if c.Query == nil {
			rows = cut.CountRows(ctx, s.reader, c, s.query(c))
		}
		return rows, err
	}
	return 0, errors.New("the shrunk case did not fail again on a fresh engine, so the fault comes and goes; try again")
}

func planOf(c *plan.Case) *plan.Case {
	return &plan.Case{Tables: c.Tables, Query: c.Query, Settings: c.Settings}
}

func textOf(c *plan.Case) *plan.Case {
	return &plan.Case{Setup: c.Setup, SQL: c.SQL, Settings: c.Settings, Dir: c.Dir}
}

// plan shrinks c's plan, and leaves its text behind.
func (s *shrinker) plan(c *plan.Case) *plan.Case {
	small, err := finding.Reducer{Oracle: s.host.Oracle, Hints: [][]string{s.result.Blame}}.Reduce(s.ctx, s.limit, planOf(c), s.result.judgement)
	s.err = errors.Join(s.err, err)
	return small.Case
}

package replay

import (
	"context"
	"errors"
	"time"

	"github.com/planfuzz/planfuzz/internal/finding"
	"github.com/planfuzz/planfuzz/internal/finding/textshrink"
)

// Shrink makes a faulty result's case as small as the time allows, and confirms
// it on a fresh engine. When ctx ends, it keeps the best case so far. It returns
// the number of rows in the case's tables.
func (r *Replayer) Shrink(ctx context.Context, result *Result, most time.Duration) (rows int, err error) {
	limit, cancel := context.WithTimeout(ctx, most)
	defer cancel()
	ctx = context.WithoutCancel(ctx)
	// The user has asked for this fault, whoever else has it.
	session := *result.host.Session
	session.Baseline = nil
	p := *result.host.Pipeline
	p.Session, p.Bugs = &session, nil

	out, err := p.Process(ctx, limit, finding.Fault{Case: result.Case, Judgement: result.Judgement, Base: *result.File})
	if err != nil {
		return 0, err
	}
	if out.Finding == nil {
		return 0, errors.New("the case did not fail again on a fresh engine, so the fault comes and goes; try again")
	}
	out.Finding.Nearest = result.Nearest
	result.File, result.Judgement, result.Minimal = out.Finding.File, out.Finding.Judgement, !out.Finding.CutShort
	return textshrink.CountRows(ctx, r.sql(), &session, result.Case), nil
}

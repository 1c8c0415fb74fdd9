package oracle

import (
	"context"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/plan/sqltext"
)

// Target is an optimizer under test: it answers a case with some of its
// switches off. [Builtin] and [Engine] make one.
type Target interface {
	Info() engine.Info
	// Dialect says which cases the target can be given. It is nil if all can.
	Dialect() *sqltext.Dialect
	// Plans shows a case's plan without and with the optimizer.
	Plans(ctx context.Context, c *plan.Case) (before, after string, err error)

	judge(ctx context.Context, q *question) (Judgement, error)
}

// Oracle judges cases on a target. One goroutine uses it at a time.
//
// Its methods return an error only if the context ended or the set-up is
// broken. Whatever the target does wrong is a verdict.
type Oracle struct {
	Target Target
	// Second is an independent engine, or nil. It is run without its optimizer:
	// where an engine is wrong with every switch off, and, if Thorough, on both
	// plans of a [Builtin] target's fault.
	Second engine.Engine
	// Thorough spends more runs on a case: always the unoptimized one too, and
	// many more where the answer is random.
	Thorough bool
	// Trace asks an engine which rules fired, which costs it more work.
	Trace bool
}

// question is one request for a verdict.
type question struct {
	*Oracle
	c   *plan.Case
	off []string
	// only, if set, is the one verdict of interest: a target may answer OK in
	// place of any other, and skip the runs that it would take to tell.
	only Verdict
	// careful is set where one missed fault would mislead.
	careful bool
	// hasty is set where a missed fault costs little, as early in a shrink.
	hasty bool
}

func (q *question) wants(v Verdict) bool { return q.only == "" || q.only == v }

// Judge returns the verdict on c with the named switches off.
func (o *Oracle) Judge(ctx context.Context, c *plan.Case, off []string) (Judgement, error) {
	return o.Target.judge(ctx, &question{Oracle: o, c: c, off: off, careful: o.Thorough})
}

// Shows reports whether c, with the named switches off, gets a judgement like j.
// It takes fewer runs than [Oracle.Judge], so it suits a shrinker. Unless o
// is Thorough, it often misses a fault that shows in few of a random query's runs.
func (o *Oracle) Shows(ctx context.Context, c *plan.Case, off []string, j Judgement) (bool, error) {
	return o.shows(ctx, &question{c: c, off: off, hasty: !o.Thorough}, j)
}

func (o *Oracle) shows(ctx context.Context, q *question, j Judgement) (bool, error) {
	q.Oracle, q.only = &Oracle{Target: o.Target, Second: o.Second}, j.Verdict
	got, err := o.Target.judge(ctx, q)
	return err == nil && got.Like(j), err
}

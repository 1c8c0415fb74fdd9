package oracle

import (
	"context"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/judge"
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

	inner() judge.Target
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

func (o *Oracle) judge() *judge.Judge {
	return &judge.Judge{Target: o.Target.inner(), Second: o.Second}
}

// effort raises the usual effort for a job by one level, if o is thorough.
func (o *Oracle) effort(usual judge.Effort) judge.Effort {
	if o.Thorough {
		return usual + 1
	}
	return usual
}

// Judge returns the verdict on c with the named switches off.
func (o *Oracle) Judge(ctx context.Context, c *plan.Case, off []string) (Judgement, error) {
	j, err := o.judge().Ask(ctx, judge.Question{Case: c, Off: off, Effort: o.effort(judge.Normal), Trace: o.Trace})
	return outer(j), err
}

// Shows reports whether c, with the named switches off, gets a judgement like j.
// It takes fewer runs than [Oracle.Judge], so it suits a shrinker. Unless o
// is Thorough, it often misses a fault that shows in few of a random query's runs.
func (o *Oracle) Shows(ctx context.Context, c *plan.Case, off []string, j Judgement) (bool, error) {
	return o.judge().Shows(ctx, judge.Question{Case: c, Off: off, Effort: o.effort(judge.Quick)}, j.inner())
}

// Blame names what a fault needs.
type Blame struct {
	// Switches is a minimal set that shows the fault with all others off. It is
	// empty if the fault survives with every switch off.
	Switches []string
	// Suspects are rules that ran beside those: the ones that the query cannot run
	// without, and, if Switches is empty, all that fired.
	Suspects []string
}

// Blame finds the switches behind j, a faulty judgement of c. It tries each
// hint, a set of switches that is likely to be enough, before it searches.
// Where the answer is random, the set is surely minimal only if o is Thorough.
func (o *Oracle) Blame(ctx context.Context, c *plan.Case, j Judgement, hints ...[]string) (Blame, error) {
	blame, err := o.judge().Blame(ctx, c, j.inner(), o.effort(judge.Normal), hints...)
	return Blame(blame), err
}

// Others returns the target's switches but for those named.
func (o *Oracle) Others(on []string) []string { return o.judge().Others(on) }

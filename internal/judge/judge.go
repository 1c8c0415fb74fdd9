// Package judge gives the verdict on a target's answer to a case.
//
// One runner sends queries, and one ladder judges crashes, hangs and errors. What the right rows
// are is for a [Reference] to say: the evaluator, or the engine's own unoptimized runs.
package judge

import (
	"context"
	"slices"
	"time"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/plan/sqltext"
)

// Target is an optimizer under test. [Builtin] and [Engine] make one.
type Target interface {
	Info() engine.Info
	// Dialect says which cases the target can be given. It is nil if all can.
	Dialect() *sqltext.Dialect
	// Dropped says, by name, why each feature that probes took away is gone.
	Dropped() map[string]string
	// Plans shows a case's plan without and with the optimizer.
	Plans(ctx context.Context, c *plan.Case) (before, after string, err error)

	steps(ctx context.Context, c *plan.Case, off []string) ([]engine.Step, error)
	answer(ctx context.Context, t *Trial) Judgement
}

// Judge judges cases on a target. One goroutine uses it at a time.
//
// Its methods return an error only if the context ended or the set-up is broken.
// Whatever the target does wrong is a verdict.
type Judge struct {
	Target Target
	// Second is an independent engine, or nil. It runs without its optimizer.
	Second engine.Engine

	// stepTries is set if the sought fault comes and goes. It is how often a hasty question is asked.
	stepTries int
}

// Effort says how many runs a question is worth.
type Effort int

// The efforts.
const (
	// Quick suits a search in which a missed fault costs little, as early in a shrink.
	Quick Effort = iota - 1
	// Normal suits a case that has just been generated.
	Normal
	// Thorough suits a verdict that will be reported: it takes every reference, and
	// many runs where the answer is random.
	Thorough
)

// Question asks for the verdict on a case.
type Question struct {
	Case *plan.Case
	// Off names the switches to turn off.
	Off []string
	// Stop is the [engine.Step.Stop] at which the optimizer ends, if any.
	Stop   string
	Effort Effort
	// Trace asks which rules fired, which costs an engine more work.
	Trace bool
	// Watch is the [engine.Request.Watch] of a trace.
	Watch string
	// Hasty is set for a step of a search, whose verdict is not reported as it stands.
	// A wrong result then needs no witness, wrong odds need less evidence, and a small case gets less time.
	Hasty bool
	// Repeated is set if the case has crashed before. One more crash is then enough.
	Repeated bool
	// MaxRows, if set, is the number of rows, expected and actual, past which the caller has no use for the verdict.
	MaxRows int
	// Timeout, if set, shortens the time that one query may take.
	Timeout time.Duration
}

// Ask returns the verdict.
func (j *Judge) Ask(ctx context.Context, q Question) (Judgement, error) {
	return j.try(ctx, &Trial{Question: q})
}

// Shows reports whether the question gets a judgement like the fault. It skips the runs that would
// only tell other verdicts apart.
func (j *Judge) Shows(ctx context.Context, q Question, fault Judgement) (bool, error) {
	got, err := j.Seek(ctx, q, fault)
	return err == nil && got.Like(fault), err
}

// Seek is [Judge.Shows] with the evidence. A judgement that is not like the fault may be any other.
func (j *Judge) Seek(ctx context.Context, q Question, fault Judgement) (got Judgement, err error) {
	for tries := 1; tries <= flakyTries; tries++ {
		got, err = j.try(ctx, &Trial{Question: q, Sought: fault.Verdict, Support: fault.Support})
		// The runs end at the first error, and other draws may raise the sought one instead.
		draws := fault.Error != "" && got.Error != "" && q.Case.Query != nil && plan.Volatile(q.Case.Query)
		races := got.Verdict == OK && tries < j.raceTries(q)
		if !draws && !races || got.Like(fault) {
			break
		}
	}
	return got, err
}

func (j *Judge) try(ctx context.Context, t *Trial) (Judgement, error) {
	if err := ctx.Err(); err != nil {
		return Judgement{}, err
	}
	t.second = j.Second
	judgement := j.Target.answer(ctx, t)
	if t.err != nil {
		return Judgement{}, t.err
	}
	return judgement, nil
}

// Steps lists what the optimizer does to a case with some switches off. It is nil if the target cannot tell.
func (j *Judge) Steps(ctx context.Context, c *plan.Case, off []string) ([]engine.Step, error) {
	return j.Target.steps(ctx, c, off)
}

// Others returns the target's switches but for those named.
func (j *Judge) Others(on []string) []string { return Without(j.Target.Info().Switches, on) }

// Without returns the names that are not among the others.
func Without(names, others []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(others, name) })
}

// Slow reports whether the target is an engine that takes long over each query.
func (j *Judge) Slow() bool {
	e, isEngine := j.Target.(*engineTarget)
	return isEngine && e.slow
}

// OwnRules reports whether the target rewrites planfuzz's own plans, and so is no SQL engine.
func (j *Judge) OwnRules() bool {
	_, own := j.Target.(*builtin)
	return own
}

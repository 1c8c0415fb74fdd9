package judge

import (
	"context"
	"errors"
	"slices"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/oracle/eval"
	"github.com/planfuzz/planfuzz/plan"
)

// unoptimized is the [Reference] for a plan whose answers the evaluator cannot list, as with a
// function from the engine's catalog. It judges only a plan that has one right answer.
type unoptimized struct{ unlisted error }

// Judge implements [Reference].
func (u unoptimized) Judge(ctx context.Context, t *Trial) Judgement {
	off := t.Subject.Unoptimized()
	actual, failure := t.Subject.Once(ctx)
	if failure != nil && failure.Kind == engine.Rejected && u.refusesACall(ctx, t, failure) {
		return Unjudged(Unsupported, "%s", firstLine(failure))
	}
	if failure != nil {
		return t.Failed(ctx, failure, off, ErrorRules{Infallible: !plan.Fallible(t.Case.Query), Undefined: u.mayBeUndefined(t.Case.Query)})
	}
	if !plan.Deterministic(t.Case.Query) || sumsFloats(t.Case.Query) {
		return Unjudged(Inconclusive, "the plan may have several answers, and the evaluator cannot list them: %v",
			rootCause(u.unlisted))
	}
	if t.floods(len(actual)) {
		return t.flooded()
	}
	want, failure := off.Once(ctx)
	if failure != nil {
		return Unjudged(Inconclusive, "the evaluator cannot judge, and the unoptimized run fails")
	}
	if t.floods(len(actual) + len(want)) {
		return t.flooded()
	}
	only := eval.Outcome{Rows: want, Runs: tieRuns(t.Case, want)}
	l := &legal{Answers: &eval.Answers{Outcomes: []eval.Outcome{only}, Complete: true}}
	j := l.passed(actual)
	if !l.allows(actual) {
		j = u.convict(ctx, t, l, actual)
	}
	if j.Verdict.Judged() {
		j.Reference = ByUnoptimized
	}
	return j
}

// mayBeUndefined reports whether the evaluator met an undefined value, or gave up before a sum that may overflow.
func (u unoptimized) mayBeUndefined(root plan.Node) bool {
	sums := func(a plan.Agg) bool { return a.Func == plan.Sum || a.Func == plan.Avg }
	return errors.Is(u.unlisted, plan.ErrUndefined) || hasCall(root, sums)
}

func (u unoptimized) convict(ctx context.Context, t *Trial, l *legal, actual []plan.Row) Judgement {
	if t.trusts() {
		return l.against(WrongResult, actual, "")
	}
	// A function from the engine's catalog may be less deterministic than it says.
	again, failure := t.Subject.Unoptimized().Repeat(ctx, 2)
	_, varies := l.firstIllegal(again)
	if failure != nil || varies {
		return Unjudged(Inconclusive, "the unoptimized answer varies from run to run")
	}
	if u.dependsOnOrder(ctx, t, l) {
		return Unjudged(Inconclusive, "the unoptimized answer depends on the order of an aggregate's inputs")
	}
	if u.wrongNearby(ctx, t) {
		return Unjudged(Inconclusive, "the evaluator cannot judge, and the unoptimized run is wrong on a query like it")
	}
	return l.against(WrongResult, actual, "")
}

// wrongNearby tests the only reference there is. The unoptimized run has
// bugs too, and most of them still show with constants in place of the native
// calls, where the evaluator can tell.
func (unoptimized) wrongNearby(ctx context.Context, t *Trial) bool {
	var nearby []plan.Node
	for _, v := range []plan.Value{plan.Int(1), plan.Int(0), plan.Null()} {
		nearby = append(nearby, withoutNatives(t.Case.Query, v))
	}
	if least := plan.Transform(t.Case.Query, leastOfArguments); least != t.Case.Query {
		nearby = append(nearby, withoutNatives(least, plan.Int(1)))
	}
	for _, query := range nearby {
		c := t.Case.WithQuery(query)
		l, err := enumerate(c.Query)
		if err == nil && l.gap() == "" && unoptimizedBreaks(ctx, t, c, l) {
			return true
		}
	}
	return false
}

// unoptimizedBreaks reports whether c, run unoptimized, gives an answer that l does not allow. A failure is no answer.
func unoptimizedBreaks(ctx context.Context, t *Trial, c *plan.Case, l *legal) bool {
	r, err := t.Subject.host.runner(t, c)
	if err != nil {
		return false
	}
	answer, failure := r.Unoptimized().Once(ctx)
	return failure == nil && !l.allows(answer)
}

// withoutNatives replaces each native call by v, or by NULL if v does not cast to its type.
func withoutNatives(root plan.Node, v plan.Value) plan.Node {
	scalar := func(e *plan.Expr) *plan.Expr {
		if e.Op() != plan.OpNative {
			return e
		}
		return constant(v, e.Type())
	}
	return plan.Transform(root, func(n plan.Node) plan.Node {
		n = plan.Map(n, plan.Mapper{Expr: func(e *plan.Expr) *plan.Expr { return e.Transform(scalar) }})
		return withMin(n, func(a plan.Agg) *plan.Expr { return constant(v, a.Col.Type) })
	})
}

func constant(v plan.Value, t plan.Type) *plan.Expr {
	if value, err := plan.Convert(v, t); err == nil && t.Holds(value) {
		return plan.Lit(value, t)
	}
	return plan.Lit(plan.Null(), t)
}

// sumsFloats reports whether a result may depend on the order of additions.
func sumsFloats(root plan.Node) bool {
	return hasCall(root, func(a plan.Agg) bool {
		return (a.Func == plan.Sum || a.Func == plan.Avg) && a.Col.Type == plan.Double
	})
}

func hasCall(root plan.Node, is func(plan.Agg) bool) (found bool) {
	plan.Walk(root, func(n plan.Node) { found = found || slices.ContainsFunc(plan.Calls(n), is) })
	return found
}

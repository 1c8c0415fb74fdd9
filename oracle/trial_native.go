package oracle

import (
	"context"
	"slices"

	"github.com/planfuzz/planfuzz/oracle/eval"
	"github.com/planfuzz/planfuzz/plan"
)

// onAgainstOff judges a plan that the evaluator cannot, if it has one right answer.
func (t *trial) onAgainstOff(ctx context.Context, actual []plan.Row) (Judgement, error) {
	if !plan.Deterministic(t.c.Query) || sumsFloats(t.c.Query) {
		return inconclusive("the plan may have several answers, and the evaluator cannot list them: %v", rootCause(t.unknown)), nil
	}
	resp, failure, err := t.off.run(ctx, 1)
	if err != nil || failure != nil {
		return inconclusive("the evaluator cannot judge, and the unoptimized run fails"), err
	}
	reference := eval.Outcome{Rows: resp.Answers[0], Runs: tieRuns(t.c, resp.Answers[0])}
	l := &legal{Answers: &eval.Answers{Outcomes: []eval.Outcome{reference}, Complete: true}}
	if l.allows(actual) {
		return l.passed(actual), nil
	}
	// A function from the engine's catalog may be less deterministic than it says.
	again, failure, err := t.off.run(ctx, 2)
	if _, varies := l.firstIllegal(again.Answers); err != nil || failure != nil || varies {
		return inconclusive("the unoptimized answer varies from run to run"), err
	}
	if wrong, err := t.offIsWrongNearby(ctx); wrong || err != nil {
		return inconclusive("the evaluator cannot judge, and the unoptimized run is wrong on a query like it"), err
	}
	return l.against(WrongResult, actual, ""), nil
}

// offIsWrongNearby tests the only reference there is. The unoptimized run has
// bugs too, and most of them still show with constants in place of the native
// calls, where the evaluator can tell.
func (t *trial) offIsWrongNearby(ctx context.Context) (bool, error) {
	for _, v := range []plan.Value{plan.Int(1), plan.Int(0), plan.Null()} {
		c := t.c.WithQuery(withoutNatives(t.c.Query, v))
		l, err := enumerate(c.Query)
		if err != nil || l.gap() != "" {
			continue
		}
		printed, err := t.off.host.print(c)
		if err != nil {
			continue
		}
		resp, _, err := printed.unoptimized().run(ctx, 1)
		if _, wrong := l.firstIllegal(resp.Answers); wrong || err != nil {
			return wrong, err
		}
	}
	return false, nil
}

// withoutNatives replaces each native call by v, or by NULL if v does not cast to its type.
func withoutNatives(root plan.Node, v plan.Value) plan.Node {
	constant := func(e *plan.Expr) *plan.Expr {
		if e.Op() != plan.OpNative {
			return e
		}
		if value, err := plan.Convert(v, e.Type()); err == nil && e.Type().Holds(value) {
			return plan.Lit(value, e.Type())
		}
		return plan.Lit(plan.Null(), e.Type())
	}
	return plan.Transform(root, func(n plan.Node) plan.Node {
		return plan.Map(n, plan.Mapper{Expr: func(e *plan.Expr) *plan.Expr { return e.Transform(constant) }})
	})
}

// sumsFloats reports whether a result may depend on the order of additions.
func sumsFloats(root plan.Node) (found bool) {
	inexact := func(a plan.Agg) bool {
		return (a.Func == plan.Sum || a.Func == plan.Avg) && a.Col.Type == plan.Double
	}
	plan.Walk(root, func(n plan.Node) {
		switch n := n.(type) {
		case *plan.Aggregate:
			found = found || slices.ContainsFunc(n.Aggs, inexact)
		case *plan.Window:
			found = found || slices.ContainsFunc(n.Aggs, inexact)
		}
	})
	return found
}

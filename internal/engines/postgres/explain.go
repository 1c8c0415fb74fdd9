package postgres

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/worker/nest"
	"github.com/planfuzz/planfuzz/plan"
)

// query is a statement whose plans are asked for.
type query struct {
	*client
	req engine.Request
}

// inspect gives the plan, the trace and the steps, if the request asks for them.
func (q *query) inspect(ctx context.Context, req engine.Request, off switches, resp *engine.Response) (err error) {
	if req.Explain {
		if resp.Plan, err = q.plan(ctx, off); err != nil {
			return err
		}
	}
	if req.Trace {
		if resp.Fired, err = q.trace(ctx, off); err != nil {
			return err
		}
	}
	if req.Steps {
		resp.Steps, err = q.steps(ctx, off)
	}
	return err
}

// plan returns EXPLAIN without costs, which any setting would change.
func (q *query) plan(ctx context.Context, off switches) (string, error) {
	rows, err := q.explain(ctx, off)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	for _, row := range rows {
		text.WriteString(row[0].Text() + "\n")
	}
	return text.String(), nil
}

// explain looks at the first statement or, if that is a PREPARE, at the last, once the others have run.
func (q *query) explain(ctx context.Context, off switches) ([]plan.Row, error) {
	const explain = "EXPLAIN (COSTS OFF) "
	statements := nest.Split(q.req.SQL)
	if last := len(statements) - 1; last > 0 && statements[0].Is(0, "PREPARE") {
		statements[last].Text = explain + statements[last].Text
		return q.change(ctx, q.req, off, statements, 0)
	}
	answers, err := q.session.query(ctx, off.over(q.req.Settings), "", explain+off.fences().Apply(statements[0].Text), 1)
	return slices.Concat(answers...), err
}

// trace names the switches without which the plan is another.
// Few apply to any one query, so it rules them out by halves.
func (q *query) trace(ctx context.Context, off switches) ([]string, error) {
	whole, err := q.plan(ctx, off)
	fired := []string{}
	var search func(suspects switches)
	search = func(suspects switches) {
		if err != nil || len(suspects) == 0 {
			return
		}
		var without string
		without, err = q.plan(ctx, slices.Concat(off, suspects))
		if refused(err) {
			err = nil // a query that cannot be planned without them has been changed by them too
		}
		switch {
		case without == whole:
		case len(suspects) == 1:
			fired = append(fired, suspects[0].name)
		default:
			search(suspects[:len(suspects)/2])
			search(suspects[len(suspects)/2:])
		}
	}
	search(slices.DeleteFunc(slices.Clone(q.catalog.switches), func(t toggle) bool { return slices.Contains(off, t) }))
	return fired, err
}

func refused(err error) bool {
	failure, ok := errors.AsType[*engine.Error](err)
	return ok && (failure.Kind == engine.Rejected || failure.Kind == engine.Failed)
}

// steps turns the switches on one after another, and lists those that change the plan.
func (q *query) steps(ctx context.Context, off switches) (steps []engine.Step, err error) {
	all := q.catalog.switches
	for on := range len(all) + 1 {
		step := engine.Step{Stop: beforeAll}
		if on > 0 {
			step.Rule, step.Stop = all[on-1].name, all[on-1].name
		}
		step.Plan, err = q.plan(ctx, slices.Concat(off, all[on:]))
		failure, failed := errors.AsType[*engine.Error](err)
		if failed && on > 0 && failure.Kind != engine.Timeout {
			step.Plan, step.Failed = failure.Message, true
			return append(steps, step), nil
		}
		if err != nil {
			return nil, err
		}
		if on == 0 || step.Plan != steps[len(steps)-1].Plan {
			steps = append(steps, step)
		}
	}
	return steps, nil
}

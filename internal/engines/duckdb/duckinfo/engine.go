package duckinfo

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/worker/lexical"
	"github.com/planfuzz/planfuzz/plan"
)

// Complete adds to a build that only runs queries all that can be had by
// queries: its switches, knobs and functions, and plans, traces and steps.
func Complete(build engine.Engine) engine.Engine { return &complete{Engine: &restoring{Engine: build}} }

type complete struct {
	engine.Engine
	passes    []string
	knobs     []engine.Knob
	functions []engine.Function
	calls     []engine.Function
	tracer    tracer
}

// runner runs a query on a request's database, with these passes off.
type runner func(query string, off []string) ([]plan.Row, error)

func (c *complete) Describe(ctx context.Context) (engine.Info, error) {
	info, err := c.Engine.Describe(ctx)
	if err == nil {
		err = c.readPasses(ctx)
	}
	if err == nil && c.knobs == nil {
		var settings, catalog, calls []plan.Row
		if settings, err = c.catalog(ctx, settingsQuery); err == nil {
			catalog, err = c.catalog(ctx, functionsQuery)
		}
		if err == nil {
			calls, err = c.catalog(ctx, aggregatesQuery)
		}
		if err == nil {
			c.knobs, c.functions, c.calls = knobs(settings), functions(catalog), aggregates(calls)
		}
	}
	info.Switches, info.Knobs, info.Functions, info.Presets = c.passes, c.knobs, c.functions, presets()
	info.Watches, info.Restores, info.FixedSteps = true, true, true
	info.Aggregates = c.calls
	return info, err
}

func (c *complete) readPasses(ctx context.Context) error {
	if c.passes != nil {
		return nil
	}
	rows, err := c.catalog(ctx, "SELECT name FROM duckdb_optimizers()")
	for _, row := range rows {
		c.passes = append(c.passes, row[0].Text())
	}
	return err
}

func (c *complete) catalog(ctx context.Context, query string) ([]plan.Row, error) {
	resp, err := c.Engine.Run(ctx, engine.Request{SQL: query})
	if err != nil {
		return nil, fmt.Errorf("cannot read DuckDB's catalog: %w", err)
	}
	return resp.Answers[0], nil
}

func (c *complete) Run(ctx context.Context, req engine.Request) (resp engine.Response, err error) {
	if req.Trace || req.Steps || req.Stop != "" {
		if err := c.readPasses(ctx); err != nil {
			return resp, err
		}
	}
	if req.Stop != "" {
		later, err := after(inOrder(c.passes), req.Stop)
		if err != nil {
			return resp, err
		}
		req.Off = slices.Concat(req.Off, later)
	}
	bare := req
	bare.Trace, bare.Explain, bare.Steps, bare.Stop, bare.Watch = false, false, false, "", ""
	run := func(query string, off []string) ([]plan.Row, error) {
		side := bare
		side.SQL, side.Off, side.Repeat, side.Seed = query, off, 0, 0
		answer, err := c.Engine.Run(ctx, side)
		bare.Fresh = false
		resp.Statements += answer.Statements
		resp.Busy += answer.Busy
		return slices.Concat(answer.Answers...), err
	}
	if req.Steps {
		resp.Answers = make([][]plan.Row, max(req.Repeat, 1))
		resp.Steps, err = steps(inOrder(c.passes), req, run)
		return resp, err
	}
	resp, err = c.Engine.Run(ctx, bare)
	bare.Fresh = false
	// DuckDB also says "not implemented" or "syntax error" of a value. If the query has a plan, the error came of its data.
	if failure, failed := errors.AsType[*engine.Error](err); failed && mayBeOfAValue(failure) {
		if _, unplanned := run(lexical.Explained("EXPLAIN", req.SQL), req.Off); unplanned == nil {
			failure.Kind = engine.Failed
		}
	}
	if err == nil && req.Explain {
		var rows []plan.Row
		rows, err = run(lexical.Explained("EXPLAIN", req.SQL), req.Off)
		resp.Plan = planText(rows)
	}
	if err == nil && req.Trace {
		resp.Fired, err = c.tracer.fired(c.passes, req, run)
		if errors.As(err, new(*engine.Error)) {
			err = nil // the answer stands; only its trace is lost
		}
	}
	return resp, err
}

var ofAValue = regexp.MustCompile(`(Not implemented|Syntax) Error: `)

func mayBeOfAValue(failure *engine.Error) bool {
	return failure.Kind == engine.Rejected && ofAValue.MatchString(failure.Message)
}

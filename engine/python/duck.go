package python

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/duckinfo"
	"github.com/planfuzz/planfuzz/plan"
)

// duck adds to a DuckDB worker what is done in the same way for the embedded one.
type duck struct {
	engine.Engine
	knobs     []engine.Knob
	functions []engine.Function
	tracer    duckinfo.Tracer
}

func (d *duck) Describe(ctx context.Context) (engine.Info, error) {
	info, err := d.Engine.Describe(ctx)
	if err != nil {
		return info, err
	}
	if d.knobs == nil {
		var catalog [2][]plan.Row
		for i, query := range []string{duckinfo.SettingsQuery, duckinfo.FunctionsQuery} {
			resp, err := d.Engine.Run(ctx, engine.Request{SQL: query})
			if err != nil {
				return info, fmt.Errorf("cannot read DuckDB's catalog: %w", err)
			}
			catalog[i] = resp.Answers[0]
		}
		d.knobs, d.functions = duckinfo.Knobs(catalog[0]), duckinfo.Functions(catalog[1])
	}
	info.Knobs, info.Functions, info.Presets = d.knobs, d.functions, duckinfo.Presets()
	return info, nil
}

func (d *duck) Run(ctx context.Context, req engine.Request) (engine.Response, error) {
	resp, err := d.Engine.Run(ctx, req)
	if err != nil || !req.Trace {
		return resp, err
	}
	info, err := d.Engine.Describe(ctx)
	if err != nil {
		return resp, err
	}
	resp.Fired, err = d.tracer.Fired(info.Switches, req, func(query string, off []string) ([]plan.Row, error) {
		step, err := d.Engine.Run(ctx, engine.Request{Setup: req.Setup, Dir: req.Dir, Settings: req.Settings, Off: off, SQL: query})
		resp.Statements, resp.Busy = resp.Statements+step.Statements, resp.Busy+step.Busy
		return slices.Concat(step.Answers...), err
	})
	if errors.As(err, new(*engine.Error)) {
		err = nil // the answer stands; only its trace is lost
	}
	return resp, err
}

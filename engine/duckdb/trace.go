package duckdb

import (
	"context"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/plan"
)

// trace returns the passes that change the request's plan, or nil if that
// cannot be told: the query's answer stands either way.
func (e *embedded) trace(ctx context.Context, req engine.Request) (fired []string) {
	var err error
	if e.passes == nil {
		e.passes, err = passes(ctx, e.db)
	}
	if err == nil {
		fired, err = e.tracer.Fired(e.passes, req, func(query string, off []string) (rows []plan.Row, err error) {
			if err = e.db.configure(ctx, req.Settings, off, false); err == nil {
				rows, err = e.db.rows(ctx, query)
			}
			if err != nil {
				return nil, classify(ctx, err, "")
			}
			return rows, nil
		})
	}
	if err != nil {
		e.shut() // an internal error invalidates the instance
	}
	return fired
}

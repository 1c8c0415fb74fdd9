package duckinfo

import (
	"context"
	"regexp"
	"slices"

	"github.com/planfuzz/planfuzz/engine"
)

var begins = regexp.MustCompile(`(?i)^\s*(BEGIN|START)\b`)

// restoring builds the database again after an error in a transaction that the
// setup may have left open. DuckDB aborts that, and would refuse all later queries.
type restoring struct {
	engine.Engine
	aborted bool
}

func (r *restoring) Run(ctx context.Context, req engine.Request) (engine.Response, error) {
	req.Fresh = req.Fresh || r.aborted
	resp, err := r.Engine.Run(ctx, req)
	r.aborted = err != nil && slices.ContainsFunc(req.Setup, begins.MatchString)
	return resp, err
}

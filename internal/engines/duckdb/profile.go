// Package duckdb holds all that planfuzz knows of DuckDB.
package duckdb

import (
	"context"

	"github.com/planfuzz/planfuzz/engine"
	embedded "github.com/planfuzz/planfuzz/engine/duckdb"
	"github.com/planfuzz/planfuzz/engine/python"
	"github.com/planfuzz/planfuzz/internal/engines/profile"
	bridge "github.com/planfuzz/planfuzz/internal/worker/python"
)

// Profile describes DuckDB.
func Profile() *profile.Profile {
	return &profile.Profile{
		Name: "duckdb", Title: "DuckDB", Reading: reading(), Suite: suite(),
		Targets: []profile.Target{
			{Name: "duckdb", Embedded: embedded.New, Builds: "duckdb-python"},
			{Name: "duckdb-python", Launch: launch, InPython: true},
		},
	}
}

func launch(ctx context.Context, build profile.Build) (engine.Engine, error) {
	interpreter, err := bridge.Interpreter(ctx, "duckdb", build)
	if err != nil {
		return nil, err
	}
	return python.New("duckdb-python", interpreter)
}

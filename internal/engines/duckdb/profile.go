// Package duckdb holds all that planfuzz knows of DuckDB.
package duckdb

import (
	"context"

	"github.com/planfuzz/planfuzz/engine"
	embedded "github.com/planfuzz/planfuzz/engine/duckdb"
	"github.com/planfuzz/planfuzz/engine/python"
	"github.com/planfuzz/planfuzz/internal/engines/profile"
)

// Profile describes DuckDB.
func Profile() *profile.Profile {
	return &profile.Profile{
		Name: "duckdb", Title: "DuckDB", Reading: reading(), Suite: suite(),
		Targets: []profile.Target{
			{Name: "duckdb", Embedded: embedded.New},
			{Name: "duckdb-python", Launch: launch},
		},
	}
}

func launch(_ context.Context, build profile.Build) (engine.Engine, error) {
	return python.New("duckdb-python", build.Python)
}

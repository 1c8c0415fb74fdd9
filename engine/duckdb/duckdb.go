// Package duckdb runs the embedded DuckDB in the calling process.
package duckdb

import (
	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/engines/duckdb/embedded"
)

// New returns an engine that opens DuckDB when it is first used. Statements
// can touch no file outside the engine's scratch folder. Close removes it.
func New() engine.Engine { return embedded.New() }

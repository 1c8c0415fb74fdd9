// Package sqlite shows how to fuzz a SQL engine that has a database/sql driver.
package sqlite

import (
	"context"
	"database/sql"
	"testing"

	_ "modernc.org/sqlite"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/fuzztest"
	"github.com/planfuzz/planfuzz/plan"
)

// go test -fuzz FuzzSQLite
func FuzzSQLite(f *testing.F) {
	s := fuzztest.Engine(engine.FromSQL(engine.SQL{
		Info: engine.Info{Name: "sqlite"},
		Open: func(context.Context) (*sql.DB, error) { return sql.Open("sqlite", ":memory:") },
	}))
	// SQLite has no such types, and its casts and overflows never fail.
	s.Without = []plan.Feature{"date", "timestamp", "decimal", "double", "fallible", "cast"}
	fuzztest.Fuzz(f, s)
}

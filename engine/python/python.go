// Package python runs DuckDB, DataFusion or Spark from its Python package, in
// an interpreter of the caller's choice: any release, or a build of a branch.
package python

import (
	"fmt"
	"strings"

	"github.com/planfuzz/planfuzz/engine"
	datafusion "github.com/planfuzz/planfuzz/internal/engines/datafusion/wheel"
	duckdb "github.com/planfuzz/planfuzz/internal/engines/duckdb/wheel"
	spark "github.com/planfuzz/planfuzz/internal/engines/spark/wheel"
	"github.com/planfuzz/planfuzz/internal/worker/python"
)

func packages() []python.Package {
	return []python.Package{duckdb.Package(), datafusion.Package(), spark.Package()}
}

// Targets returns the names that [New] accepts.
func Targets() []string {
	var names []string
	for _, p := range packages() {
		names = append(names, p.Target)
	}
	return names
}

// New returns the target as a worker process. The interpreter is a path, a
// command on PATH or a virtual environment's folder; if empty, it is python3.
// The process starts on first use, which is when a missing module is reported.
func New(target, interpreter string) (engine.Engine, error) {
	for _, p := range packages() {
		if p.Target == target {
			return p.In(interpreter)
		}
	}
	return nil, fmt.Errorf("unknown Python target %q: use one of %s", target, strings.Join(Targets(), ", "))
}

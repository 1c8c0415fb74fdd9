// Package python runs DuckDB, DataFusion or Spark from its Python package, in
// an interpreter of the caller's choice: any release, or a build of a branch.
package python

import (
	"embed"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/sys/scratch"
)

//go:embed planfuzz_bridge/*.py
var bridge embed.FS

// boot finds the bridge above the scratch folder. It takes the place of the
// working directory on the path, where a checkout's folder named duckdb would
// hide the module.
const boot = `import os, sys
if sys.version_info < (3, 10): sys.exit("planfuzz needs Python 3.10 or later: name another with --python")
sys.path[:] = [os.path.dirname(os.environ["` + scratch.Env + `"])] + [p for p in sys.path if p]
from planfuzz_bridge.start import main
main()`

// Targets returns the names that [New] accepts.
func Targets() []string { return []string{"duckdb-python", "datafusion", "spark"} }

// New returns the target as a worker process. The interpreter is a path, a
// command on PATH or a virtual environment's folder; if empty, it is python3.
// The process starts on first use, which is when a missing module is reported.
func New(target, interpreter string) (engine.Engine, error) {
	if !slices.Contains(Targets(), target) {
		return nil, fmt.Errorf("unknown Python target %q: use one of %s", target, strings.Join(Targets(), ", "))
	}
	if interpreter == "" {
		interpreter = "python3"
	}
	path, err := exec.LookPath(interpreter)
	if err != nil {
		path, err = exec.LookPath(filepath.Join(interpreter, "bin", "python"))
	}
	if err == nil {
		path, err = filepath.Abs(path)
	}
	if err != nil {
		return nil, fmt.Errorf("no Python interpreter at %q; make one with: ci/engines %s, and pass the path that it prints",
			interpreter, strings.TrimSuffix(target, "-python"))
	}
	worker := engine.NewWorker(path, "-c", boot, target)
	worker.(scratch.Furnished).Furnish(bridge)
	if target == "duckdb-python" {
		return &duck{Engine: worker}, nil
	}
	return worker, nil
}

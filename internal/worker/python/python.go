// Package python runs an engine from its Python package, as a worker process.
package python

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"path/filepath"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/sys/scratch"
	"github.com/planfuzz/planfuzz/internal/worker/lexical"
)

//go:embed planfuzz_bridge/*.py
var bridge embed.FS

// boot finds the bridge above the scratch folder. It takes the place of the
// working directory on the path, where a checkout's folder with the engine's
// name would hide the module.
const boot = `import os, sys
if sys.version_info < (3, 10): sys.exit("planfuzz needs Python 3.10 or later: name another with --python")
sys.path[:] = [os.path.dirname(os.environ["` + scratch.Env + `"])] + [p for p in sys.path if p]
from planfuzz_bridge.start import main
main()`

// Package is an engine on PyPI.
type Package struct {
	// Target is what --target takes.
	Target string `json:"target"`
	// Name is that of the package and of its module.
	Name string `json:"name"`
	// Release is the one that planfuzz is tested with, and advises.
	Release string `json:"release"`
	// Source holds the module planfuzz_engine.worker, whose function create returns the bridge's target.
	Source fs.FS `json:"-"`
	// Options are given to that function, by way of JSON.
	Options any `json:"options"`
	// Forks is set if a process can be forked once it has imported the package, and once it has started an engine without threads.
	Forks bool `json:"forks"`
	// Wrap, if set, adds to the worker what is done in Go.
	Wrap func(engine.Engine) engine.Engine `json:"-"`
}

// Install returns an interpreter that has that release of the package.
func (p Package) Install(ctx context.Context, version string, log io.Writer) (string, error) {
	return Install(ctx, log, p.Name+"=="+version, "pyarrow")
}

// In returns the engine in an interpreter, which is a path, a command on PATH
// or a virtual environment's folder. If empty, it is python3.
func (p Package) In(interpreter string) (engine.Engine, error) {
	interpreter = cmp.Or(interpreter, "python3")
	path, err := exec.LookPath(interpreter)
	if err != nil {
		path, err = exec.LookPath(interpreterIn(interpreter))
	}
	if err == nil {
		path, err = filepath.Abs(path)
	}
	if err != nil {
		return nil, fmt.Errorf("no Python interpreter at %q; name one, or let planfuzz install the engine: %s@%s",
			interpreter, p.Target, p.Release)
	}
	description, err := json.Marshal(map[string]any{"package": p, "token": lexical.Pattern})
	if err != nil {
		return nil, err
	}
	worker := engine.NewWorker(path, "-c", boot, string(description))
	worker.(scratch.Furnished).Furnish(bridge, p.Source)
	if p.Wrap != nil {
		return p.Wrap(worker), nil
	}
	return worker, nil
}

package profile

import (
	"cmp"
	"context"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/worker/python"
)

// FromPyPI returns the target that runs a Python package. A build's version is
// installed, and its path is an interpreter or a virtual environment.
func FromPyPI(p python.Package) Target {
	launch := func(ctx context.Context, build Build) (engine.Engine, error) {
		if build.Version == "" {
			return p.In(cmp.Or(build.Path, build.Python))
		}
		interpreter, err := p.Install(ctx, build.Version, build.Log)
		if err != nil {
			return nil, err
		}
		return p.In(interpreter)
	}
	return Target{Name: p.Target, Launch: launch, InPython: true}
}

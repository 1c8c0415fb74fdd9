// Package python runs an engine from its Python package, as a worker process.
package python

import (
	"cmp"
	"context"

	"github.com/planfuzz/planfuzz/internal/engines/profile"
)

// Interpreter returns the interpreter of a build of the PyPI package, which it
// installs if the build names a release. It is empty for the default one.
func Interpreter(ctx context.Context, pkg string, build profile.Build) (string, error) {
	if build.Version != "" {
		return Install(ctx, build.Log, pkg+"=="+build.Version, "pyarrow")
	}
	return cmp.Or(build.Path, build.Python), nil
}

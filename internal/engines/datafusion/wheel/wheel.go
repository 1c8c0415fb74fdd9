// Package wheel runs DataFusion from its Python package.
package wheel

import (
	"embed"

	"github.com/planfuzz/planfuzz/internal/worker/python"
)

//go:embed planfuzz_engine/*.py
var source embed.FS

// Package describes the package and its worker.
func Package() python.Package {
	return python.Package{Target: "datafusion", Name: "datafusion", Release: "55.0.0", Source: source}
}

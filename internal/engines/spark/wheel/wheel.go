// Package wheel runs Spark from its Python package.
package wheel

import (
	"embed"

	"github.com/planfuzz/planfuzz/internal/worker/python"
)

//go:embed planfuzz_engine/*.py
var source embed.FS

// Package describes the package and its worker.
func Package() python.Package {
	return python.Package{Target: "spark", Name: "pyspark", Release: "4.3.0", Source: source}
}

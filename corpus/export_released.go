package corpus

import (
	"fmt"

	datafusion "github.com/planfuzz/planfuzz/internal/engines/datafusion/suite"
	duckdb "github.com/planfuzz/planfuzz/internal/engines/duckdb/suite"
	"github.com/planfuzz/planfuzz/internal/engines/profile"
	spark "github.com/planfuzz/planfuzz/internal/engines/spark/suite"
)

// Export returns the finding as a test for an engine's own suite, in the format
// "duckdb", "datafusion" or "spark", or as a bug report, in "markdown".
//
// A test expects the right rows, so it fails until the engine is fixed. Where
// several answers are right, its query counts what every right answer has.
func Export(f *File, format string) (string, error) {
	if format == "markdown" {
		return f.markdown()
	}
	suite := releasedSuite(format)
	if suite == nil {
		return "", fmt.Errorf("unknown format %q: use duckdb, datafusion, spark or markdown", format)
	}
	return f.TestFor(suite)
}

// releasedSuite stands in for the registry, which needs cgo.
func releasedSuite(dialect string) *profile.Suite {
	for _, suite := range []*profile.Suite{duckdb.Format(), datafusion.Format(), spark.Format()} {
		if suite.Dialect == dialect {
			return suite
		}
	}
	return nil
}

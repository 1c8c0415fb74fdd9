package wheel_test

import (
	"testing"

	"github.com/planfuzz/planfuzz/internal/engines/duckdb/ducktest"
	"github.com/planfuzz/planfuzz/internal/engines/duckdb/wheel"
	"github.com/planfuzz/planfuzz/internal/worker/enginetest"
)

func TestDuckDB(t *testing.T) {
	e, _ := enginetest.Open(t, wheel.Package())
	ducktest.Test(t, e)
	ducktest.TestLimits(t, e)
}

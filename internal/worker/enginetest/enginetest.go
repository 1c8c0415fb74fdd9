// Package enginetest finds the Python engines for tests, and holds the tests
// that every engine must pass.
package enginetest

import (
	"os"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/worker/python"
)

// Variable names the environment variable that holds the interpreter for a target.
func Variable(target string) string {
	return "PLANFUZZ_" + strings.ToUpper(strings.TrimSuffix(target, "-python")) + "_PYTHON"
}

// Python returns the target's interpreter. If there is none it skips the
// test, or fails it under PLANFUZZ_REQUIRE_ENGINES=1.
func Python(t testing.TB, target string) string {
	t.Helper()
	interpreter := os.Getenv(Variable(target))
	if interpreter != "" {
		return interpreter
	}
	if os.Getenv("PLANFUZZ_REQUIRE_ENGINES") == "1" {
		t.Fatalf("%s is not set, but PLANFUZZ_REQUIRE_ENGINES=1; ci/engines installs the engines", Variable(target))
	}
	t.Skipf("%s is not set; ci/engines installs the engines", Variable(target))
	return ""
}

// Open starts a Python engine for the length of a test.
func Open(t *testing.T, p python.Package) (engine.Engine, engine.Info) {
	t.Helper()
	e, err := p.In(Python(t, p.Target))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { e.Close() })
	info, err := e.Describe(t.Context())
	if err != nil || info.Name != p.Target {
		t.Fatalf("got %q: %v", info.Name, err)
	}
	return e, info
}

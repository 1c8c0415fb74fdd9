package enginetest

import (
	"os"
	"testing"
)

// Require skips the test unless the variable is set, or fails it under PLANFUZZ_REQUIRE_ENGINES=1.
// The script is the one that readies the engine and prints the variable.
func Require(t testing.TB, variable, script string) {
	t.Helper()
	if os.Getenv(variable) != "" {
		return
	}
	if os.Getenv("PLANFUZZ_REQUIRE_ENGINES") == "1" {
		t.Fatalf("%s is not set, but PLANFUZZ_REQUIRE_ENGINES=1; see %s", variable, script)
	}
	t.Skipf("%s is not set; see %s", variable, script)
}

package rule

import (
	"testing"

	"github.com/planfuzz/planfuzz/fuzztest"
	"github.com/planfuzz/planfuzz/plan"
)

// go test -fuzz FuzzDropDistinct
func FuzzDropDistinct(f *testing.F) {
	fuzztest.Fuzz(f, fuzztest.Rules(DropDistinct))
}

// With a guard dropped the rule has a bug. Its case under testdata/planfuzz is
// marked as known, so fuzzing goes on past it.
func FuzzPastAKnownBug(f *testing.F) {
	s := fuzztest.Rules(DropDistinct)
	s.Faults = []string{"drop_distinct/has_key"}
	fuzztest.Fuzz(f, s)
}

// The fuzzer must be able to break the rule when any one guard is dropped.
func TestGuardsAreNeeded(t *testing.T) {
	s := fuzztest.Rules(DropDistinct)
	s.Focus = []plan.Feature{"distinct", "keys"}
	fuzztest.Audit(t, s)
}

// Cases that once failed stay right.
func TestCorpus(t *testing.T) {
	fuzztest.Replay(t, fuzztest.Rules(DropDistinct), "testdata/fixed")
}

package gen_test

import (
	"crypto/sha256"
	"encoding/hex"
	"testing"

	"github.com/planfuzz/planfuzz/gen"
	"github.com/planfuzz/planfuzz/plan/sqltext"
)

// A run folder resumes, and shards merge, only while a seed means the same
// cases. Change the sums only with the grammar.
func TestASeedGivesTheReleasedCases(t *testing.T) {
	for name, want := range map[string]string{
		"builtin":    "8faf174cdef6500b",
		"duckdb":     "6274ce79f4aea75b",
		"datafusion": "bed6a8bb25dc7610",
		"spark":      "b50377f778de8da8",
	} {
		opt := gen.Options{Functions: functions, Restores: true}
		if name != "builtin" {
			var err error
			if opt.Dialect, err = sqltext.Named(name); err != nil {
				t.Fatal(err)
			}
		}
		sum := sha256.New()
		for _, c := range cases(t, opt, 1000) {
			sum.Write(encode(t, c))
		}
		if got := hex.EncodeToString(sum.Sum(nil)[:8]); got != want {
			t.Errorf("%s: the cases sum to %s, want %s", name, got, want)
		}
	}
}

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
		"builtin":    "c789c81dfddfcf87",
		"duckdb":     "5a69e7fa1ed90029",
		"datafusion": "3728bc8835d8c758",
		"spark":      "3843560d9bb50ce9",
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

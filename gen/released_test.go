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
		"builtin":    "d571f00b17797e7e",
		"duckdb":     "772fddcd9995d816",
		"datafusion": "0dacaa1fc4d765d2",
		"spark":      "3e74e4d40892ef1c",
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

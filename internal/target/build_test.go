package target

import (
	"strings"
	"testing"
)

func TestBuilds(t *testing.T) {
	dir := t.TempDir()
	for _, tt := range []struct {
		spec Spec
		// target and baseline are what runs them, and refusal is part of the error if there is one.
		target, baseline, refusal string
	}{
		{spec: Spec{Name: "duckdb"}, target: "duckdb"},
		{spec: Spec{Name: "duckdb@1.5.1", Baseline: "duckdb"}, target: "duckdb-python", baseline: "duckdb"},
		{spec: Spec{Name: "duckdb", Baseline: "some/python"}, target: "duckdb", baseline: "duckdb-python"},
		{spec: Spec{Name: "spark@" + dir, Baseline: "spark@4.1.2"}, target: "spark", baseline: "spark"},
		{spec: Spec{Worker: "./new", Baseline: "worker:./old"}},
		{spec: Spec{Name: "nope@1"}, refusal: `unknown target "nope"`},
		{spec: Spec{Name: "duckdb@"}, refusal: "names no version"},
		{spec: Spec{Name: "duckdb@1.5/../x"}, refusal: "names no version"},
		{spec: Spec{Name: "builtin@1"}, refusal: "no other builds"},
		{spec: Spec{Name: "spark@4.1.2", Python: "python3"}, refusal: "drop one"},
		{spec: Spec{Name: "builtin", Baseline: "duckdb"}, refusal: "--baseline needs"},
		{spec: Spec{Worker: "./new", Baseline: "python3"}, refusal: "no build of this target"},
		{spec: Spec{Name: "duckdb", Baseline: "duckdb@no/such"}, refusal: "--baseline duckdb@no/such"},
	} {
		err, baseline := tt.spec.Check(), ""
		if tt.refusal != "" {
			if err == nil || !strings.Contains(err.Error(), tt.refusal) {
				t.Errorf("%+v: got %v, want %q", tt.spec, err, tt.refusal)
			}
			continue
		}
		if tt.spec.Baseline != "" {
			baseline = tt.spec.OfBaseline().Target()
		}
		if err != nil || tt.spec.Target() != tt.target || baseline != tt.baseline {
			t.Errorf("%+v: got %q against %q: %v", tt.spec, tt.spec.Target(), baseline, err)
		}
	}
}

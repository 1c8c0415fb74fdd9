package rules_test

import (
	"slices"
	"testing"

	"github.com/planfuzz/planfuzz/gen"
	"github.com/planfuzz/planfuzz/plan"
)

// Files and variants are a small share of all cases, so these get a run of their own.
func TestScanRulesKeepTheAnswersOfGeneratedCases(t *testing.T) {
	const seed, cases = 1, 1000
	for feature, expected := range map[plan.Feature][]string{
		"parquet": {"adapt_scan_predicate"},
		"variant": {"pull_out_variant_extractions", "push_variant_into_scan"},
	} {
		t.Run(string(feature), func(t *testing.T) {
			g, err := gen.New(gen.Options{Focus: []plan.Feature{feature}})
			if err != nil {
				t.Fatal(err)
			}
			o, fired := scanOracle(), 0
			for i := range uint64(cases) {
				c := g.Case(seed, i)
				j, err := o.Judge(t.Context(), c, nil)
				if err != nil || j.Verdict.Faulty() {
					t.Fatalf("seed %d, case %d: %s %s, error %v\n%s", seed, i, j.Verdict, j.Reason, err, plan.Format(c.Query))
				}
				if !slices.ContainsFunc(expected, func(rule string) bool { return !slices.Contains(j.Fired, rule) }) {
					fired++
				}
			}
			if fired < cases/10 {
				t.Errorf("%v fired in only %d of %d cases", expected, fired, cases)
			}
		})
	}
}

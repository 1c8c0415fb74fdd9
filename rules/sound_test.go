package rules_test

import (
	"slices"
	"testing"

	"github.com/planfuzz/planfuzz/gen"
	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/rules"
)

func generatedCases(tb testing.TB, count int) []*plan.Case {
	g, err := gen.New(gen.Options{Knobs: oracle.Builtin(rules.Batches(), optimizer.Options{}, nil).Info().Knobs})
	if err != nil {
		tb.Fatal(err)
	}
	cases := make([]*plan.Case, count)
	for i := range cases {
		cases[i] = g.Case(1, uint64(i))
	}
	return cases
}

func TestTheOptimizerIsSoundOnGeneratedCases(t *testing.T) {
	o := oracle.Oracle{Target: oracle.Builtin(rules.Batches(), optimizer.Options{}, nil)}
	cases := generatedCases(t, 5000)
	judged, fired := 0, map[string]bool{}
	for i, c := range cases {
		j, err := o.Judge(t.Context(), c, nil)
		if err != nil {
			t.Fatal(err)
		}
		if j.Verdict.Faulty() {
			before, after, _ := o.Target.Plans(t.Context(), c)
			t.Fatalf("case %d: %s: %s\n%v turn\n%sinto\n%s", i, j.Verdict, j.Reason, j.Fired, before, after)
		}
		if j.Verdict.Judged() {
			judged++
			for _, rule := range j.Fired {
				fired[rule] = true
			}
		}
	}
	if judged < len(cases)*95/100 {
		t.Errorf("only %d of %d cases were judged", judged, len(cases))
	}
	if idle := slices.DeleteFunc(slices.Clone(o.Target.Info().Switches), func(rule string) bool { return fired[rule] }); len(idle) > 0 {
		t.Errorf("no case tested %v", idle)
	}
}

// The driver validates only the last plan unless it traces, and blame turns
// rules off: so no rule may rely on another to mend or prepare a plan.
func TestEachRuleIsSoundAlone(t *testing.T) {
	o := oracle.Oracle{Target: oracle.Builtin(rules.Batches(), optimizer.Options{Trace: true}, nil)}
	for i, c := range generatedCases(t, 1000) {
		all, err := o.Judge(t.Context(), c, nil)
		if err != nil || all.Verdict.Faulty() {
			t.Fatalf("case %d: %s: %s, error %v", i, all.Verdict, all.Reason, err)
		}
		for _, rule := range all.Fired {
			others := slices.DeleteFunc(slices.Clone(all.Fired), func(name string) bool { return name == rule })
			if j, err := o.Judge(t.Context(), c, others); err != nil || j.Verdict.Faulty() {
				t.Fatalf("case %d without %v: %s: %s, error %v", i, others, j.Verdict, j.Reason, err)
			}
		}
	}
}

func BenchmarkOptimize(b *testing.B) {
	cases, batches := generatedCases(b, 2000), rules.Batches()
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		if _, err := optimizer.Optimize(cases[i%len(cases)].Query, batches, optimizer.Options{}); err != nil {
			b.Fatal(err)
		}
	}
}

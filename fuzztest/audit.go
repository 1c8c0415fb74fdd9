package fuzztest

import (
	"cmp"
	"runtime"
	"testing"

	"github.com/planfuzz/planfuzz/internal/campaign/audit"
	"github.com/planfuzz/planfuzz/internal/report/casetext"
)

const auditCases = 200_000

// Audit drops each guard of the subject's rules in turn, or of the named rules
// only, and fuzzes until it has a counter-example, which it logs. A guard that
// survives s.Cases cases, 200,000 by default, fails the test: it is not needed,
// or the fuzzer could not see the bug that it prevents.
func Audit(t *testing.T, s Subject, rules ...string) {
	t.Helper()
	guards, err := audit.Run(t.Context(), audit.Options{
		Batches: s.batches, Rules: rules, Focus: s.Focus, Without: s.Without,
		Seed: 1, Cases: uint64(cmp.Or(max(s.Cases, 0), auditCases)), Jobs: runtime.GOMAXPROCS(0),
	})
	if err != nil {
		t.Fatal("planfuzz: ", err)
	}
	if len(guards) == 0 {
		t.Fatal("planfuzz: the subject has no guards to audit")
	}
	for _, g := range guards {
		if g.File == nil {
			t.Errorf("planfuzz: guard %s survived %d cases", g.Fault(), g.Cases)
			continue
		}
		text, err := casetext.Finding(g.File)
		if err != nil {
			t.Fatal("planfuzz: ", err)
		}
		t.Logf("without %s, case %d is a %s:\n%s", g.Fault(), g.Cases, g.File.Verdict, text)
	}
}

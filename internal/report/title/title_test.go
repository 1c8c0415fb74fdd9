package title

import (
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/oracle"
)

func TestOf(t *testing.T) {
	const wrong = oracle.WrongResult
	needs := []string{"a LEFT JOIN", "an OFFSET", "a NULL", "two rows"}
	for want, facts := range map[string]Facts{
		"push loses a row with a LEFT JOIN and an OFFSET": {
			Verdict: wrong, Reason: "1 row is missing", Step: "push", StepBasis: "proved", Needs: needs[:2]},
		"push (suspected) adds rows with a LEFT JOIN, an OFFSET and a NULL": {
			Verdict: wrong, Reason: "11 rows are extra", Step: "push", StepBasis: "suspected", Needs: needs},
		"The query changes a row under a and b": {
			Verdict: wrong, Reason: "1 row is missing and 1 row is extra", Blame: []string{"a", "b"}},
		"The query returns rows in the wrong order": {Verdict: wrong, Reason: "the rows are in the wrong order"},
		"push does not end":                         {Verdict: oracle.Hang, Error: "timed out", Step: "push"},
		"a b gives an invalid plan":                 {Verdict: oracle.InvalidPlan, Step: "a\n\x1bb"},
		"INTERNAL Error: no such index":             {Verdict: oracle.Crash, Error: "INTERNAL Error: no such index"},
		"Internal error: no key": {
			Verdict: oracle.Crash, Error: "Rule 'r' failed\ncaused by\nInternal error: no key"},
		strings.Repeat("é", maxMessage) + "...": {Verdict: oracle.Crash, Error: strings.Repeat("é", 200)},
	} {
		if got := Of(facts); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

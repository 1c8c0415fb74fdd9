package finding

import (
	"testing"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/internal/worker/errtext"
	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/plan"
)

func TestAHangHasOneIDWhicheverLimitStopsIt(t *testing.T) {
	id := func(message string) string {
		return Of(&corpus.File{Case: &plan.Case{SQL: "SELECT 1"}, Verdict: oracle.Hang, Blame: []string{"r"}, Error: message}).ID()
	}
	if late, flood := id("timed out"), id("the answer has more than 1000000 rows"); late != flood {
		t.Errorf("got %s and %s", late, flood)
	}
}

func TestCovers(t *testing.T) {
	wrong := func(blame []string, kinds ...string) Signature {
		return Signature{Verdict: oracle.WrongResult, Blame: blame, Kinds: kinds}
	}
	crash := func(message string) Signature {
		return Signature{Verdict: oracle.Crash, Error: errtext.Class(message)}
	}
	a, ab := []string{"a"}, []string{"a", "b"}
	odds := Signature{Verdict: oracle.WrongDistribution, Blame: a, Kinds: []string{"limit"}}
	for _, tt := range []struct {
		name     string
		bug, hit Signature
		want     bool
	}{
		{"more operators", wrong(a, "limit"), wrong(a, "limit", "window"), true},
		{"more rules", wrong(a, "limit"), wrong(ab, "limit"), true},
		{"another bug of the rule", wrong(a, "limit"), wrong(a, "window"), false},
		{"another rule", wrong(ab, "limit"), wrong(a, "limit"), false},
		{"a bug that needs no rule, and one that does", wrong(nil, "limit"), wrong(a, "limit"), false},
		{"no rule, and more operators", wrong(nil, "limit"), wrong(nil, "limit", "window"), true},
		{"no rule, but decorrelation", wrong(nil, "limit"), wrong(nil, "correlated", "limit"), false},
		{"a rule, in a subquery", wrong(a, "limit"), wrong(a, "correlated", "limit"), true},
		{"wrong odds of a wrong result", wrong(a, "limit"), odds, true},
		{"a note must not swallow a finding", odds, wrong(a, "limit"), false},
		{"one message", crash(`cannot bind "a" [1.2] (INTEGER)`), crash("cannot bind \"b\" [7.0] (DATE)\nstack"), true},
		{"one message, with bare names", crash("Could not find a in [b,c]"), crash("Could not find t.x in [a]"), true},
		{"two messages", crash("cannot bind"), crash("out of range"), false},
	} {
		if got := tt.bug.Covers(tt.hit); got != tt.want {
			t.Errorf("%s: got %v", tt.name, got)
		}
	}
}

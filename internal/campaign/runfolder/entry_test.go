package runfolder_test

import (
	"testing"

	"github.com/planfuzz/planfuzz/internal/campaign/runfolder"
	"github.com/planfuzz/planfuzz/internal/finding"
)

func calling(name string, failsWith ...string) *runfolder.Entry {
	return &runfolder.Entry{ID: name, Cause: &finding.Cause{
		Symptom: "wrong values", Step: "ranges", Basis: "proved", Blame: []string{"ranges"},
		Conditions: []string{"call:" + name, "infinity"}, FailsWith: failsWith,
	}}
}

func TestShardsThatMeetOneBugInTwoFunctionsHaveOneFinding(t *testing.T) {
	state := runfolder.State{Entries: []*runfolder.Entry{calling("day", "day", "hour"), calling("hour", "day", "hour"), calling("year")}}
	if bugs, _ := state.Bugs(); len(bugs) != 2 || len(bugs[0].Variants) != 1 || bugs[1].ID != "year" {
		t.Errorf("got %d findings, want day with hour as its variant, and year", len(bugs))
	}
}

func TestAListedFunctionKeepsItsOtherBugs(t *testing.T) {
	finite, wider := calling("hour"), calling("hour")
	finite.Cause.Conditions = []string{"call:hour"}
	wider.Cause.Blame = []string{"pushdown", "ranges"}
	for _, other := range []*runfolder.Entry{finite, wider} {
		if calling("day", "day", "hour").Groups(other) {
			t.Errorf("it takes %+v", other.Cause)
		}
	}
}

func TestAMergeKeepsTheFileThatListsMoreFunctions(t *testing.T) {
	var state runfolder.State
	listing := calling("day", "day", "hour")
	listing.Index = 9
	state.Put(listing)
	state.Put(calling("day"))
	if bugs, _ := state.Bugs(); len(bugs) != 1 || len(state.Entries) != 2 || len(state.Entries[0].Cause.FailsWith) != 2 {
		t.Errorf("got %d findings of the entries %+v", len(bugs), state.Entries)
	}
}

func TestAFaultThatWasNotBlamedDoesNotClearTheRules(t *testing.T) {
	if got := (&runfolder.Entry{Provisional: true}).Blame(); got != "not yet blamed" {
		t.Errorf("got %q", got)
	}
}

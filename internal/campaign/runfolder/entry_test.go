package runfolder_test

import (
	"testing"

	"github.com/planfuzz/planfuzz/internal/campaign/runfolder"
	"github.com/planfuzz/planfuzz/internal/finding"
)

func TestShardsThatMeetOneBugInTwoFunctionsHaveOneFinding(t *testing.T) {
	calling := func(name string, failsWith ...string) *runfolder.Entry {
		return &runfolder.Entry{ID: name, Cause: &finding.Cause{
			Symptom: "wrong values", Step: "ranges", Basis: "proved", Conditions: []string{"call:" + name}, FailsWith: failsWith,
		}}
	}
	state := runfolder.State{Entries: []*runfolder.Entry{calling("day", "day", "hour"), calling("hour", "day", "hour"), calling("year")}}
	if bugs, _ := state.Bugs(); len(bugs) != 2 || len(bugs[0].Variants) != 1 || bugs[1].ID != "year" {
		t.Errorf("got %d findings, want day with hour as its variant, and year", len(bugs))
	}
}

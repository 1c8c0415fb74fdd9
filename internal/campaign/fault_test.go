package campaign

import (
	"context"
	"maps"
	"testing"
	"time"

	"github.com/planfuzz/planfuzz/internal/campaign/runfolder"
	"github.com/planfuzz/planfuzz/internal/finding"
	"github.com/planfuzz/planfuzz/internal/finding/findingtest"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/optimizer"
)

func TestABugThatShrinkingComesUponIsSavedToo(t *testing.T) {
	batches, c := findingtest.Straying()
	s := finding.OnRules(batches, optimizer.Options{}, nil, nil)
	r, err := prepare(t.Context(), &runfolder.Folder{Dir: t.TempDir()}, Options{
		Config: runfolder.Config{Seed: 1, Shards: 1}, ShrinkTime: time.Minute, Watcher: silent{},
		Open: func(context.Context) (*finding.Session, error) { return s, nil },
	}, s)
	if err != nil {
		t.Fatal(err)
	}
	defer r.setClocks(t.Context())()
	span := r.ledger.take()
	for range 2 {
		res := &result{query: c.Query}
		if res.Judgement, err = s.Judge.Ask(t.Context(), judge.Question{Case: c}); err != nil {
			t.Fatal(err)
		}
		if err := r.triage(s, c, span.From, res); err != nil {
			t.Fatal(err)
		}
		r.ledger.record(span, res)
	}
	hits := map[string]int{}
	for _, e := range r.ledger.state.Entries {
		hits[e.Cause.Step] = e.Hits
	}
	if want := map[string]int{"careless": 2, "greedy": 2}; len(r.ledger.state.Entries) != 2 || !maps.Equal(hits, want) {
		t.Errorf("%d findings have the hits %v, want %v", len(r.ledger.state.Entries), hits, want)
	}
}

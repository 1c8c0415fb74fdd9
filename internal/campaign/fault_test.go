package campaign

import (
	"context"
	"errors"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/planfuzz/planfuzz/corpus"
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

func TestARunThatBreaksDownKeepsTheFaultInHand(t *testing.T) {
	open, folder := blindly("push_filter_below_sort/no_limit"), &runfolder.Folder{Dir: t.TempDir()}
	gone, opened := errors.New("the engine does not start"), false
	state, err := Run(t.Context(), folder, Options{
		Config: runfolder.Config{Seed: 1, Shards: 1}, Cases: 1000, Jobs: 1, ShrinkTime: time.Nanosecond, Watcher: silent{},
		Open: func(ctx context.Context) (*finding.Session, error) {
			if opened {
				return nil, gone
			}
			opened = true
			return open(ctx)
		},
	})
	if !errors.Is(err, gone) || len(state.Entries) != 1 || !state.Entries[0].Note {
		t.Fatalf("got %v and the entries %+v, want one note", err, state.Entries)
	}
	path := folder.Path(state.Entries[0].File())
	note, err := corpus.Read(path)
	if err != nil || !note.CutShort || !strings.HasSuffix(note.Reason, "the run ended before it was confirmed") {
		t.Errorf("got %+v, %v", note, err)
	}
	resumed, whole := run1(t, folder, 1, 1000, open), run1(t, &runfolder.Folder{Dir: t.TempDir()}, 1, 1000, open)
	same := func(a, b *runfolder.Entry) bool { return a.File() == b.File() && a.Hits == b.Hits }
	if _, err := os.Stat(path); err == nil || !slices.EqualFunc(resumed.Entries, whole.Entries, same) {
		t.Errorf("the note: %v; resumed: %+v; unbroken: %+v", err, resumed.Entries, whole.Entries)
	}
}

//go:build cgo

package campaign

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/engine/duckdb"
	"github.com/planfuzz/planfuzz/internal/campaign/runfolder"
	"github.com/planfuzz/planfuzz/internal/finding"
	"github.com/planfuzz/planfuzz/internal/finding/findingtest"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/oracle"
)

var errGone = errors.New("the engine does not start")

// brokenRun is a run on DuckDB with broken functions, which can open so many more sessions.
type brokenRun struct {
	*run
	findingtest.Broken
	session *finding.Session
	opens   int
}

func onBroken(t *testing.T, functions map[string]string) *brokenRun {
	b := &brokenRun{Broken: findingtest.Broken{Engine: duckdb.New()}}
	t.Cleanup(func() { b.Close() })
	target, err := judge.Engine(t.Context(), &b.Broken, judge.EngineOptions{})
	if err != nil {
		t.Fatal(err)
	}
	b.session = &finding.Session{Judge: &judge.Judge{Target: target}, Close: func() {}}
	b.run, err = prepare(t.Context(), &runfolder.Folder{Dir: t.TempDir()}, Options{
		Config: runfolder.Config{Seed: 1, Shards: 1}, ShrinkTime: time.Minute, Watcher: silent{},
		Open: func(context.Context) (*finding.Session, error) {
			if b.opens--; b.opens < 0 {
				return nil, errGone
			}
			return b.session, nil
		},
	}, b.session)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(b.setClocks(t.Context()))
	b.Functions = functions
	return b
}

// meet triages a call of the function as case 0, with that digest and so many sessions to confirm on.
func (b *brokenRun) meet(t *testing.T, name string, digest uint64, opens int) (err error) {
	c, res := findingtest.Calling(name), &result{digest: digest}
	if res.Judgement, err = b.session.Judge.Ask(t.Context(), judge.Question{Case: c}); err != nil {
		t.Fatal(err)
	}
	b.opens = opens
	return b.triage(b.session, c, 0, res)
}

func wantCrashNoted(t *testing.T, state *runfolder.State) {
	t.Helper()
	if findings, notes := state.Bugs(); len(findings) != 1 || len(notes) != 1 || notes[0].Signature.Verdict != oracle.Crash {
		t.Errorf("got %d findings and %d notes, want a wrong result and a note of the crash", len(findings), len(notes))
	}
}

func TestAResumeKeepsTheNoteOfAFaultThatWasMetOnTheWay(t *testing.T) {
	b := onBroken(t, map[string]string{"cbrt": "top_n", "degrees": "crash"})
	if err := b.meet(t, "cbrt", 7, 1); !errors.Is(err, errGone) {
		t.Fatal(err)
	}
	if err := b.meet(t, "cbrt", 7, 9); err != nil {
		t.Fatal(err)
	}
	wantCrashNoted(t, b.ledger.state)
}

func TestAResumeKeepsTheNoteOfAnotherCaseAtItsIndex(t *testing.T) {
	b := onBroken(t, map[string]string{"degrees": "crash"})
	if err := b.meet(t, "degrees", 7, 0); !errors.Is(err, errGone) {
		t.Fatal(err)
	}
	b.Functions = map[string]string{"cbrt": "top_n"}
	if err := b.meet(t, "cbrt", 8, 9); err != nil {
		t.Fatal(err)
	}
	wantCrashNoted(t, b.ledger.state)
}

func TestAListedFunctionOfAKnownCaseThatNowCrashesIsAFinding(t *testing.T) {
	b := onBroken(t, map[string]string{"cbrt": "top_n", "degrees": "top_n"})
	if err := b.meet(t, "cbrt", 7, 9); err != nil {
		t.Fatal(err)
	}
	path := b.ledger.folder.Path(b.ledger.state.Entries[0].File())
	known, err := corpus.Read(path)
	if err != nil {
		t.Fatal(err)
	}
	b.Functions["degrees"] = "crash"
	opt := b.Options
	opt.Cases, opt.Jobs, opt.Known = 1, 1, []finding.KnownCase{{Path: path, File: known}}
	state, err := Run(t.Context(), &runfolder.Folder{Dir: t.TempDir()}, opt)
	if err != nil {
		t.Fatal(err)
	}
	if findings, _ := state.Bugs(); len(findings) != 1 || findings[0].Signature.Verdict != oracle.Crash {
		t.Errorf("got the entries %+v, want the crash", state.Entries)
	}
}

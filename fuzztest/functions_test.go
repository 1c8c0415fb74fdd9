//go:build cgo

package fuzztest

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/engine/duckdb"
	"github.com/planfuzz/planfuzz/internal/finding"
	"github.com/planfuzz/planfuzz/internal/finding/findingtest"
	"github.com/planfuzz/planfuzz/internal/judge"
)

func TestAnEngineThatBreaksDownLosesNoFaultThatWasSeen(t *testing.T) {
	e := &findingtest.Broken{Engine: duckdb.New()}
	z := newFuzzer(t, Engine(e))
	opt, err := z.pipeline.GeneratorOptions(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	z.dir, z.pipeline.Functions = t.TempDir(), opt.Functions
	e.Functions = map[string]string{"cbrt": "top_n", "degrees": "crash"}
	// The wrong result is confirmed, and the crash that it leads to is not.
	gone, open := errors.New("the engine does not start"), z.pipeline.Fresh
	opened := false
	z.pipeline.Fresh = func(ctx context.Context) (*finding.Session, error) {
		if opened {
			return nil, gone
		}
		opened = true
		return open(ctx)
	}
	c := findingtest.Calling("cbrt")
	j, err := z.pipeline.Judge.Ask(t.Context(), judge.Question{Case: c})
	if err != nil {
		t.Fatal(err)
	}
	report, err := z.triage(t.Context(), finding.Fault{Case: c, Judgement: j, Base: z.pipeline.NewFile()})
	if !errors.Is(err, gone) || !strings.Contains(report, "planfuzz: wrong-result") || !strings.Contains(report, "planfuzz: crash") {
		t.Errorf("want both faults and the error; got %v and:\n%s", err, report)
	}
}

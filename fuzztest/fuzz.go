package fuzztest

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/gen"
	"github.com/planfuzz/planfuzz/internal/campaign"
	"github.com/planfuzz/planfuzz/internal/finding"
	"github.com/planfuzz/planfuzz/internal/report/casetext"
	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/plan"
)

// Go's fuzz worker is killed after ten seconds on one input.
const (
	queryTime  = 1500 * time.Millisecond
	shrinkTime = 4 * time.Second
	inputTime  = 8500 * time.Millisecond
)

const (
	defaultCases = 300
	seedInputs   = 32
	seedBytes    = 2048
)

// Fuzz is the body of a fuzz target for s.
func Fuzz(f *testing.F, s Subject) {
	f.Helper()
	z := &fuzzer{Subject: s, oracle: s.start(f), dir: filepath.Join("testdata", "planfuzz", f.Name())}
	opt := campaign.GeneratorOptions(z.oracle.Target, nil)
	opt.Focus, opt.Without = s.Focus, s.Without
	g, err := gen.New(opt)
	if err != nil {
		f.Fatal("planfuzz: ", err)
	}
	folders := s.Known
	if _, err := os.Stat(z.dir); !errors.Is(err, fs.ErrNotExist) {
		folders = append([]string{z.dir}, folders...)
	}
	worker := inFuzzWorker()
	for _, saved := range load(f, folders) {
		if saved.known(s) || !worker {
			z.replay(f, saved)
		}
	}
	if !worker && !f.Failed() {
		z.seeded(f, g)
	}
	if f.Failed() {
		f.FailNow()
	}
	for i := range seedInputs {
		data := make([]byte, seedBytes)
		var seed [32]byte
		binary.LittleEndian.PutUint64(seed[:], uint64(i))
		_, _ = rand.NewChaCha8(seed).Read(data) // it never fails
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) { z.try(t, g.FromBytes(data)) })
}

func inFuzzWorker() bool {
	f := flag.Lookup("test.fuzzworker")
	return f != nil && f.Value.String() == "true"
}

// limit bounds the work on one input. Outside Go's fuzz worker the bound is
// far off, so that a test's outcome does not depend on the machine's speed.
func limit(ctx context.Context, d time.Duration) (context.Context, context.CancelFunc) {
	if !inFuzzWorker() {
		d *= 30
	}
	return context.WithTimeout(ctx, d)
}

type fuzzer struct {
	Subject
	oracle *oracle.Oracle
	dir    string
	// known are the open bugs, and found the failures of this process, which
	// Go shows it again and again while it minimizes the input.
	known, found []finding.Signature
	reports      []string
}

// seeded runs the same cases every time. It fails if none of them can be judged.
func (z *fuzzer) seeded(f *testing.F, g *gen.Generator) {
	f.Helper()
	judged, last := 0, oracle.Judgement{}
	for i := range cmp.Or(max(z.Cases, 0), defaultCases) {
		// Each case has its own database, for variety in a short run.
		if last = z.try(f, g.Case(uint64(i), 0)); last.Verdict.Judged() {
			judged++
		}
	}
	if judged == 0 {
		f.Fatalf("planfuzz: no case could be judged; the last was %s: %s", last.Verdict, last.Reason)
	}
}

func (z *fuzzer) fails(v oracle.Verdict) bool {
	return finding.Fails(v, z.engine == nil, z.Strict) || v == oracle.ReferenceDisagreement && len(z.oracle.Target.Info().Switches) == 0
}

// try judges one case, and ends the test if it shows a bug that is not known.
func (z *fuzzer) try(tb testing.TB, c *plan.Case) oracle.Judgement {
	tb.Helper()
	ctx, cancel := limit(context.Background(), inputTime)
	defer cancel()
	j, err := z.oracle.Judge(ctx, c, nil)
	var report string
	if err == nil && z.fails(j.Verdict) {
		report, err = z.triage(ctx, c, j)
	}
	switch {
	case err != nil && ctx.Err() == nil:
		tb.Fatal("planfuzz: ", err)
	case err != nil && z.fails(j.Verdict) && len(z.known) == 0:
		// There was no time to blame and confirm, but the bug cannot be a known one.
		if report, err = z.save(finding.Reduction{Case: c, Judgement: j}.File(finding.NewFile(z.oracle.Target.Info(), nil))); err != nil {
			tb.Fatal("planfuzz: ", err)
		}
	}
	if report != "" {
		tb.Fatal(report)
	}
	return j
}

// triage returns the report on a faulty case, or nothing if its bug is known.
func (z *fuzzer) triage(ctx context.Context, c *plan.Case, j oracle.Judgement) (string, error) {
	faults, err := finding.NeededFaults(ctx, c, j, z.Faults, z.plant)
	if err != nil {
		return "", err
	}
	if i, err := finding.Recognise(ctx, z.oracle, c, j, faults, z.known); i >= 0 || err != nil {
		return "", err
	}
	if i, err := finding.Recognise(ctx, z.oracle, c, j, faults, z.found); err != nil {
		return "", err
	} else if i >= 0 {
		return z.reports[i], nil
	}
	shrinking, cancel := limit(ctx, shrinkTime)
	defer cancel()
	small, err := finding.Reducer{Oracle: z.oracle}.Reduce(ctx, shrinking, c, j)
	if err != nil {
		return "", err
	}
	f := small.File(finding.NewFile(z.oracle.Target.Info(), faults))
	if confirmed, err := finding.Confirm(ctx, z.oracle, f); !confirmed || !z.fails(f.Verdict) || finding.Covering(z.known, finding.Of(f)) >= 0 {
		return "", err
	}
	return z.save(f)
}

func (z *fuzzer) save(f *corpus.File) (string, error) {
	signature := finding.Of(f)
	f.ID = signature.ID()
	path := filepath.Join(z.dir, f.ID+".sql")
	// A case that is there passes by now, and stays as a regression case.
	for n := 2; exists(path); n++ {
		path = filepath.Join(z.dir, fmt.Sprintf("%s-%d.sql", f.ID, n))
	}
	if err := os.MkdirAll(z.dir, 0o777); err != nil {
		return "", err
	}
	if err := corpus.Write(path, f); err != nil {
		return "", err
	}
	text, err := casetext.Finding(f)
	report := fmt.Sprintf("planfuzz: %s, blame: %s\n\n%s\nSaved as %s.\nTo fuzz on while the bug is open, add the line \"-- known: why\" at its top.",
		f.Verdict, casetext.Blame(f.Blame), text, path)
	z.found, z.reports = append(z.found, signature), append(z.reports, report)
	return report, err
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

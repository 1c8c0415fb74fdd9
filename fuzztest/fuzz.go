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
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/gen"
	"github.com/planfuzz/planfuzz/internal/campaign/feedback"
	"github.com/planfuzz/planfuzz/internal/finding"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/internal/report/casetext"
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
	z := newFuzzer(f, s)
	z.dir = filepath.Join("testdata", "planfuzz", f.Name())
	opt, err := z.pipeline.GeneratorOptions(f.Context(), s.Without)
	if err != nil {
		f.Fatal("planfuzz: ", err)
	}
	opt.Focus, z.pipeline.Functions = s.Focus, opt.Functions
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
		for _, fault := range z.nearKnown {
			z.examine(f.Context(), f, fault)
		}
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
	pipeline *finding.Pipeline
	dir      string
	// nearKnown has the [finding.Standing.Others] of the open bugs.
	nearKnown []finding.Fault
	// bugs holds the open bugs, and then the failures of this process, which
	// Go shows it again and again while it minimizes the input.
	bugs    []*finding.Bug
	reports map[*finding.Bug]string
}

func newFuzzer(tb testing.TB, s Subject) *fuzzer {
	tb.Helper()
	z := &fuzzer{Subject: s, pipeline: s.start(tb), reports: map[*finding.Bug]string{}}
	z.pipeline.Bugs = func() []*finding.Bug { return z.bugs }
	return z
}

// seeded runs the same cases every time. It fails if none of them can be judged.
func (z *fuzzer) seeded(f *testing.F, g *gen.Generator) {
	f.Helper()
	judged, last := 0, judge.Judgement{}
	// Each new case has its own database, for variety in a short run.
	stream := feedback.Stream{Generator: g, Fresh: func(n uint64) *plan.Case { return g.Case(n, 0) }}
	for range cmp.Or(max(z.Cases, 0), defaultCases) {
		if last = z.try(f, stream.Next()); last.Verdict.Judged() {
			judged++
		}
		// An engine would have to be traced to tell which rules fired.
		if z.pipeline.Judge.OwnRules() {
			stream.Learn(last)
		}
	}
	if judged == 0 {
		f.Fatalf("planfuzz: no case could be judged; the last was %s: %s", last.Verdict, last.Reason)
	}
}

// try judges one case, and ends the test if it shows a bug that is not known.
func (z *fuzzer) try(tb testing.TB, c *plan.Case) judge.Judgement {
	tb.Helper()
	ctx, cancel := limit(context.Background(), inputTime)
	defer cancel()
	j, err := z.pipeline.Judge.Ask(ctx, judge.Question{Case: c})
	if err != nil && ctx.Err() != nil {
		return judge.Unjudged(judge.Inconclusive, "the case takes longer than one input may")
	}
	if err != nil {
		tb.Fatal("planfuzz: ", err)
	}
	if z.pipeline.Fails(j) {
		z.examine(ctx, tb, finding.Fault{Case: c, Judgement: j, Base: z.pipeline.NewFile()})
	}
	return j
}

// examine ends the test if the fault shows a bug that is not known.
func (z *fuzzer) examine(ctx context.Context, tb testing.TB, fault finding.Fault) {
	tb.Helper()
	report, err := z.triage(ctx, fault)
	if err != nil {
		report = strings.TrimSpace(fmt.Sprintf("%s\n\nplanfuzz: %v", report, err))
	}
	if report != "" {
		tb.Fatal(report)
	}
}

// triage returns the reports on a fault and on the other bugs that its shrinking comes upon.
// A bug that is known has none.
func (z *fuzzer) triage(ctx context.Context, fault finding.Fault) (string, error) {
	var reports []string
	had := len(z.bugs)
	tell := func(out finding.Outcome) error {
		report, err := z.report(out)
		if report != "" && !slices.Contains(reports, report) {
			reports = append(reports, report)
		}
		return err
	}
	z.pipeline.Strayed = func(out finding.Outcome) error {
		if f := out.Unconfirmed; f != nil && f.Provisional {
			out = z.pipeline.AsFound(finding.Fault{Case: f.Case, Judgement: f.Judgement, Base: *f.File})
		}
		return tell(out)
	}
	shrinking, cancel := limit(ctx, shrinkTime)
	defer cancel()
	out, err := z.pipeline.Process(ctx, shrinking, fault)
	if err != nil && out.Finding == nil {
		out = z.pipeline.AsFound(fault)
	}
	if ctx.Err() != nil {
		err = nil
	}
	err = errors.Join(err, tell(out))
	// When Go shows the input again, only one of its bugs is recognised, and must tell of all.
	all := strings.Join(reports, "\n\n")
	for _, bug := range z.bugs[had:] {
		z.reports[bug] = all
	}
	return all, err
}

// report saves a new finding. It returns nothing for a bug that is known, or that does not fail the test.
func (z *fuzzer) report(out finding.Outcome) (string, error) {
	switch {
	case out.Repeat != nil:
		return z.reports[out.Repeat], nil
	case out.Finding == nil || !out.Finding.Fails:
		return "", nil
	}
	return z.save(out.Finding)
}

func (z *fuzzer) save(found *finding.Finding) (string, error) {
	f := found.File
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
	bug := &finding.Bug{Cause: found.Cause, Path: path}
	z.bugs, z.reports[bug] = append(z.bugs, bug), report
	return report, err
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

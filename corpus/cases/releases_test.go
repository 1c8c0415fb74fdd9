package cases

import (
	goversion "go/version"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/planfuzz/planfuzz/gen"
	"github.com/planfuzz/planfuzz/internal/engines/datafusion/rust"
	"github.com/planfuzz/planfuzz/internal/engines/profile"
	"github.com/planfuzz/planfuzz/internal/finding"
	verdicts "github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/internal/worker/enginetest"
)

// The releases of DataFusion's crate that ci/rust compiles.
const (
	firstCrate = "55.3.0"
	laterCrate = "56.1.0"
)

func onCrate(t testing.TB, version string) *verdicts.Judge {
	t.Helper()
	enginetest.Require(t, "PLANFUZZ_DATAFUSION_RUST", "ci/rust --env")
	e, err := rust.Target().Launch(t.Context(), profile.Build{Version: version, Log: t.Output()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { e.Close() })
	second, _ := open(t, "duckdb")
	return pipelineOn(t, e, second, verdicts.EngineOptions{}).Judge
}

// A bug's files are labels for grouping, so no release may mend one of them and not another.
func TestEachCrateShowsJustTheBugsThatItHasNotFixed(t *testing.T) {
	page, err := os.ReadFile("../../docs/bugs.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, version := range []string{firstCrate, laterCrate} {
		j := onCrate(t, version)
		for _, path := range list(t, "known/datafusion") {
			bug := regexp.QuoteMeta(filepath.ToSlash(variant.ReplaceAllString(path, ".sql")))
			status := regexp.MustCompile(bug + `.*(A race|Fixed in ([\d.]+))`).FindStringSubmatch(string(page))
			if status != nil && status[1] == "A race" {
				continue // the worker has one thread
			}
			f := read(t, path)
			got, err := finding.AsPrinted(j, f).Ask(t.Context(), verdicts.Question{Case: f.Case, Effort: verdicts.Thorough})
			fixed := status != nil && goversion.Compare("go"+status[2], "go"+version) <= 0
			if err != nil || got.Verdict.Faulty() == fixed {
				t.Errorf("%s is %s on %s (%s%s, %v); fixed by its row: %v", path, got.Verdict, version, got.Reason, got.Error, err, fixed)
			}
		}
	}
}

// Faults that different releases mend are different bugs. Each iteration is a generated case, whose fault is shrunk
// with no bug known. A group is mixed if the later crate mends some of its cases, and not others.
func BenchmarkGroupsThatHideABug(b *testing.B) {
	const seed = 1
	type group struct {
		cause         finding.Cause
		index         uint64
		mended, mixed bool
	}
	p, first, later := pipeline(b, "datafusion"), onCrate(b, firstCrate), onCrate(b, laterCrate)
	opt, err := p.GeneratorOptions(b.Context(), nil)
	if err != nil {
		b.Fatal(err)
	}
	g, err := gen.New(opt)
	if err != nil {
		b.Fatal(err)
	}
	shows := func(j *verdicts.Judge, f *finding.Finding) bool {
		got, err := finding.Retry(b.Context(), j, f.Case)
		if err != nil {
			b.Fatal(err)
		}
		return got.Verdict.Faulty()
	}
	var groups []*group
	faults, mixed := 0, 0
	for index := uint64(0); b.Loop(); index++ {
		f := shrunk(b, p, finding.Fault{Case: g.Case(seed, index), Base: p.NewFile()})
		if f == nil || !shows(first, f) {
			continue
		}
		faults++
		mended := !shows(later, f)
		i := slices.IndexFunc(groups, func(g *group) bool { return g.cause.Same(&f.Cause) })
		if i < 0 {
			groups = append(groups, &group{cause: f.Cause, index: index, mended: mended})
		} else if g := groups[i]; g.mended != mended && !g.mixed {
			g.mixed, mixed = true, mixed+1
			b.Logf("cases %d and %d:\n%+v\n%+v", g.index, index, g.cause, f.Cause)
		}
	}
	b.ReportMetric(float64(faults), "faults")
	b.ReportMetric(float64(len(groups)), "groups")
	b.ReportMetric(float64(mixed), "mixed")
}

// shrunk judges a case, and returns its finding if that would fail a run.
func shrunk(b *testing.B, p *finding.Pipeline, fault finding.Fault) *finding.Finding {
	var err error
	fault.Judgement, err = p.Judge.Ask(b.Context(), verdicts.Question{Case: fault.Case})
	if err != nil {
		b.Fatal(err)
	}
	if !p.Fails(fault.Judgement) {
		return nil
	}
	out, err := p.Identify(b.Context(), b.Context(), fault)
	if err != nil {
		b.Fatal(err)
	}
	return out.Finding
}

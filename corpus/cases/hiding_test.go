package cases

import (
	"context"
	"slices"
	"testing"

	"github.com/planfuzz/planfuzz/gen"
	"github.com/planfuzz/planfuzz/internal/finding"
	verdicts "github.com/planfuzz/planfuzz/internal/judge"
)

// Faults that different releases mend are different bugs. Each iteration is a generated case, whose fault is shrunk
// with no bug known. A group is mixed if a later release mends some of its cases, and not others.
func BenchmarkGroupsThatHideABug(b *testing.B) {
	b.Run("datafusion", func(b *testing.B) {
		// The Python package has no later release, so only the faults that the crate has too can be followed.
		countMixed(b, pipeline(b, "datafusion"), onCrate(b, firstCrate), onCrate(b, laterCrate))
	})
	b.Run("duckdb", func(b *testing.B) {
		p := pipeline(b, "duckdb-python")
		var later []*verdicts.Judge
		for _, version := range []string{"1.5.2", "1.5.3", "1.5.4", "1.5.6", "2.0.1"} {
			later = append(later, onRelease(b, "duckdb-python", version))
		}
		countMixed(b, p, p.Judge, later...)
	})
}

// countMixed groups those of the pipeline's faults that the first release has.
func countMixed(b *testing.B, p *finding.Pipeline, first *verdicts.Judge, later ...*verdicts.Judge) {
	const seed = 1
	type group struct {
		cause  finding.Cause
		index  uint64
		faulty []bool // on each later release
		mixed  bool
	}
	opt, err := p.GeneratorOptions(b.Context(), nil)
	if err != nil {
		b.Fatal(err)
	}
	p.Functions = opt.Functions
	p.Fresh = func(context.Context) (*finding.Session, error) {
		return &finding.Session{Judge: p.Judge, Close: func() {}}, nil
	}
	g, err := gen.New(opt)
	if err != nil {
		b.Fatal(err)
	}
	var groups []*group
	faults, mixed := 0, 0
	for index := uint64(0); b.Loop(); index++ {
		f := shrunk(b, p, finding.Fault{Case: g.Case(seed, index), Base: p.NewFile()})
		if f == nil || !isFaultyOn(b, first, f) {
			continue
		}
		faults++
		var faulty []bool
		for _, release := range later {
			faulty = append(faulty, isFaultyOn(b, release, f))
		}
		i := slices.IndexFunc(groups, func(g *group) bool { return g.cause.Covers(&f.Cause) })
		if i < 0 {
			groups = append(groups, &group{cause: f.Cause, index: index, faulty: faulty})
		} else if g := groups[i]; !slices.Equal(g.faulty, faulty) && !g.mixed {
			g.mixed, mixed = true, mixed+1
			b.Logf("case %d %v: %+v; case %d %v: %+v", g.index, g.faulty, g.cause, index, faulty, f.Cause)
		}
	}
	b.ReportMetric(float64(faults), "faults")
	b.ReportMetric(float64(len(groups)), "groups")
	b.ReportMetric(float64(mixed), "mixed")
}

func isFaultyOn(b *testing.B, j *verdicts.Judge, f *finding.Finding) bool {
	got, err := finding.Retry(b.Context(), j, f.Case)
	if err != nil {
		b.Fatal(err)
	}
	return got.Verdict.Faulty()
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
	out, err := p.Process(b.Context(), b.Context(), fault)
	if err != nil {
		b.Fatal(err)
	}
	return out.Finding
}

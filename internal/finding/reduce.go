package finding

import (
	"context"
	"log"
	"slices"
	"time"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/plan"
	"github.com/planfuzz/planfuzz/shrink"
)

// Reduction is a fault on a case made as small as time allowed.
type Reduction struct {
	Case      *plan.Case
	Judgement oracle.Judgement
	Blame     oracle.Blame
	Seconds   float64
}

// Reducer blames and shrinks.
type Reducer struct {
	Oracle *oracle.Oracle
	// Sources offer smaller cases. The default is [shrink.Plans].
	Sources []shrink.Source
	// Hints are sets of switches that were to blame before.
	Hints [][]string
}

// Reduce shrinks c, whose judgement is j, until it is minimal or limit ends.
// The result fails with every switch on, and with the blamed ones alone, so
// the search cannot slip to another rule's bug.
func (r Reducer) Reduce(ctx, limit context.Context, c *plan.Case, j oracle.Judgement) (Reduction, error) {
	start, o := time.Now(), r.Oracle
	blame, err := o.Blame(ctx, c, j, r.Hints...)
	if err != nil {
		return Reduction{}, err
	}
	limit, giveUp := context.WithCancel(limit)
	defer giveUp()
	judge := o
	shows := func(c *plan.Case, off []string) (ok bool) {
		if err == nil {
			if ok, err = judge.Shows(ctx, c, off, j); err != nil {
				giveUp()
			}
		}
		return ok
	}
	sources := r.Sources
	if sources == nil {
		sources = []shrink.Source{shrink.Plans}
	}
	off := Muted(o, j.Verdict, blame.Switches)
	fails := func(c *plan.Case) bool { return shows(c, off) && (len(off) == 0 || shows(c, nil)) }
	small := minimize(limit, c, fails, sources)
	// A few runs a step make the big cuts. The steps that they missed get more.
	if small.Query != nil && plan.Volatile(small.Query) && o.Target.Dialect() != nil {
		judge = Thorough(o)
		small = minimize(limit, small, fails, sources)
	}
	if err == nil {
		if limit.Err() == nil {
			o = Thorough(o) // only a small case makes that many runs cheap
		}
		// The small case has failed with the first blame alone, so one that names more has missed it by chance.
		var last oracle.Blame
		if last, err = o.Blame(ctx, small, j, blame.Switches); subset(last.Switches, blame.Switches) || o.Thorough {
			blame = last
		}
	}
	return Reduction{Case: small, Judgement: j, Blame: blame, Seconds: time.Since(start).Seconds()}, err
}

// Muted returns the switches that a fault with that blame can do without. A
// reference disagreement has no blame, and is about the target as a whole.
func Muted(o *oracle.Oracle, v oracle.Verdict, blame []string) []string {
	if v == oracle.ReferenceDisagreement {
		return nil
	}
	return o.Others(blame)
}

// minimize returns its best so far even after a panic: a bug of planfuzz's own
// on some odd candidate must not cost the finding.
func minimize(ctx context.Context, c *plan.Case, fails func(*plan.Case) bool, sources []shrink.Source) (best *plan.Case) {
	best = c
	defer func() {
		if cause := recover(); cause != nil {
			log.Printf("planfuzz: shrinking ended early, by a bug in planfuzz: %v", cause)
		}
	}()
	return shrink.Minimize(ctx, c, func(c *plan.Case) bool {
		ok := fails(c)
		if ok {
			best = c
		}
		return ok
	}, sources...)
}

// File returns the reduction as a case file. Its evidence is still that of
// the large case, until [Confirm] has run.
func (r Reduction) File(base corpus.File) *corpus.File {
	base.Case, base.Blame, base.Suspects = r.Case, r.Blame.Switches, r.Blame.Suspects
	// DuckDB's presets fix time zones, which plans lack, and threads, which only a large table uses.
	if base.Dialect == "duckdb" && r.Case.SQL == "" && !slices.Contains(plan.Features(r.Case), "large") {
		base.Presets = nil
	}
	SetEvidence(&base, r.Judgement)
	return &base
}

// NewFile returns an empty case file for a target, with those faults planted.
func NewFile(info engine.Info, faults []string) corpus.File {
	return corpus.File{Target: info.Name, Version: info.Version, Dialect: info.Dialect, Presets: info.Presets, Faults: faults}
}

// SetEvidence records a judgement in a case file.
func SetEvidence(f *corpus.File, j oracle.Judgement) {
	f.Verdict, f.Reason, f.Error = j.Verdict, j.Reason, j.Error
	f.Expected, f.Actual, f.Ordered, f.Open = j.Expected, j.Actual, j.Ordered, j.Open
}

// Thorough returns o, set to spend more runs on each case.
func Thorough(o *oracle.Oracle) *oracle.Oracle {
	thorough := *o
	thorough.Thorough = true
	return &thorough
}

// attempts is how often a case is judged before it counts as passing, since a
// fault that needs two threads may not show every time.
const attempts = 3

// Retry judges c thoroughly until it shows a fault, a few times at most.
func Retry(ctx context.Context, o *oracle.Oracle, c *plan.Case) (j oracle.Judgement, err error) {
	for range attempts {
		if j, err = Thorough(o).Judge(ctx, c, nil); err != nil || j.Verdict != oracle.OK {
			break
		}
	}
	return j, err
}

// Confirm judges f as it reads back from its own bytes, on an oracle that has
// not seen it. If the fault shows again, f gets that evidence and its id.
func Confirm(ctx context.Context, fresh *oracle.Oracle, f *corpus.File) (bool, error) {
	data, err := f.Marshal()
	if err != nil {
		return false, err
	}
	saved, err := corpus.Parse("the new finding", data)
	if err != nil {
		return false, err
	}
	saved.Case.Dir = f.Case.Dir
	j, err := Retry(ctx, fresh, saved.Case)
	// More runs may turn wrong odds into an illegal answer, and a second engine may object.
	sharper := f.Verdict == oracle.WrongDistribution && j.Verdict == oracle.WrongResult
	if err != nil || j.Verdict != f.Verdict && !sharper && j.Verdict != oracle.ReferenceDisagreement {
		return false, err
	}
	SetEvidence(f, j)
	f.ID = Of(f).ID()
	return true, nil
}

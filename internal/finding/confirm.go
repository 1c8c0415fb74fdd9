package finding

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/plan"
)

const (
	// attempts is how often a case is judged before it counts as passing, since a fault may not show every time.
	attempts = 3
	// raceAttempts takes its place for a plan under a setting such as two threads, unless draws repeat it anyway.
	raceAttempts = 16
	// raceRounds is how often those attempts are made before a shrunk case that was seen to race is given up.
	raceRounds = 4
	// maxSavedRows is the most rows that a script's case file repeats in its plan.
	// With more, the script is bound again when it is replayed.
	maxSavedRows = 1000
	renewTime    = 10 * time.Second
)

// Retry judges c thoroughly until it shows a fault, a few times at most.
func Retry(ctx context.Context, j *judge.Judge, c *plan.Case) (judge.Judgement, error) {
	return retry(ctx, j, judge.Question{Case: c, Effort: judge.Thorough})
}

func retry(ctx context.Context, j *judge.Judge, q judge.Question) (got judge.Judgement, err error) {
	tries := attempts
	if c := q.Case; len(c.Settings) > 0 && c.SQL == "" && c.Query != nil && !plan.Volatile(c.Query) {
		tries = raceAttempts
	}
	for range tries {
		start := time.Now()
		got, err = j.Ask(ctx, q)
		// A script that is slow, or needed a stand-in for its reference, is too costly to judge again.
		costly := q.Case.SQL != "" && (got.Reason != "" || time.Since(start) > time.Second)
		if err != nil || got.Verdict != judge.OK || costly {
			break
		}
	}
	return got, err
}

// confirm returns the finding with the evidence of a fresh session, or nil if its fault does not show
// there. If the smallest case does not fail again, a larger one may. A finding that has shown is returned even with an error.
func (p *Pipeline) confirm(ctx context.Context, found *Finding) (*Finding, error) {
	cases := slices.Concat([]*plan.Case{found.Case}, found.fallbacks)
	fresh, err := p.freshFor(ctx, cases)
	if err != nil {
		return nil, err
	}
	defer fresh.Close()
	// Only the target need be fresh, and to start its witness takes as long.
	j := &judge.Judge{Target: fresh.With(found.Faults).Target, Second: cmp.Or(p.Judge.Second, fresh.Judge.Second)}
	for i, c := range cases {
		f := *found.File
		f.Case = c
		got, shows, err := showsAsSaved(ctx, j, &f)
		for round := 1; found.races && round < raceRounds && !shows && err == nil; round++ {
			got, shows, err = showsAsSaved(ctx, j, &f)
		}
		if err != nil {
			return nil, err
		}
		if !shows {
			continue
		}
		confirmed := found
		if i > 0 {
			confirmed, err = p.Describe(ctx, Fault{Case: c, Judgement: got, Base: f}, false)
			if err != nil {
				return nil, err
			}
			confirmed.Seconds = found.Seconds
		}
		confirmed.record(got, p.Fails(got))
		return p.finish(ctx, j, confirmed)
	}
	return nil, nil
}

// finish makes a confirmed finding easier to read. After an error, it returns the finding as it was.
func (p *Pipeline) finish(ctx context.Context, j *judge.Judge, confirmed *Finding) (*Finding, error) {
	plain := new(*confirmed)
	plain.File = new(*confirmed.File)
	err := polish(ctx, j, plain)
	if err == nil {
		plain, err = p.blameAsPrinted(ctx, plain, confirmed.DialectChanges)
	}
	if err != nil {
		return confirmed, err
	}
	return plain, noteRace(ctx, j, plain)
}

// noteRace adds to the reason of a fault that comes and goes. A person who runs it once may else take it for a false alarm.
func noteRace(ctx context.Context, j *judge.Judge, f *Finding) error {
	if f.Case.SQL != "" {
		return nil // a script's reference remembers answers
	}
	misses, err := AsPrinted(j, f.File).Misses(ctx, f.Case, f.Judgement)
	if misses > 0 {
		f.Reason += fmt.Sprintf("; it comes and goes: %d of %d more runs were right", misses, judge.RaceSample)
	}
	return err
}

// freshFor returns a session whose engine has run nothing. A script gets one of its own, since its reference remembers answers.
func (p *Pipeline) freshFor(ctx context.Context, cases []*plan.Case) (*Session, error) {
	isScript := func(c *plan.Case) bool { return c.SQL != "" }
	if p.Engine == nil || slices.ContainsFunc(cases, isScript) || !p.Judge.Target.Info().Renews {
		return p.Fresh(ctx)
	}
	limited, cancel := context.WithTimeout(ctx, renewTime)
	defer cancel()
	if _, err := p.Engine.Run(limited, engine.Request{Renew: true}); err != nil {
		return p.Fresh(ctx)
	}
	renewed := *p.Session
	renewed.Close = func() {}
	return &renewed, nil
}

// showsAsSaved judges f as it reads back from its own bytes.
func showsAsSaved(ctx context.Context, j *judge.Judge, f *corpus.File) (judge.Judgement, bool, error) {
	data, err := f.Marshal()
	if err != nil {
		return judge.Judgement{}, false, err
	}
	saved, err := corpus.Parse("the new finding", data)
	if err != nil {
		return judge.Judgement{}, false, err
	}
	saved.Case.Dir = f.Case.Dir
	was := recorded(f).Verdict
	got, err := retry(ctx, AsPrinted(j, saved), judge.Question{Case: saved.Case, Effort: judge.Thorough, Repeated: was == judge.Crash})
	// Other runs may turn wrong odds into an illegal answer or back, and a second engine may object.
	odds := []judge.Verdict{judge.WrongResult, judge.WrongDistribution}
	return got, got.Verdict == was || slices.Contains(odds, was) && slices.Contains(odds, got.Verdict) || got.Verdict == judge.ReferenceDisagreement, err
}

// record replaces the finding's evidence.
func (f *Finding) record(j judge.Judgement, fails bool) {
	SetEvidence(f.File, j)
	f.Judgement, f.Fails = j, fails
	now := causeOf(j, f.Faults)
	f.Cause.Symptom, f.Cause.Message, f.Cause.Frames, f.Cause.Faults = now.Symptom, now.Message, now.Frames, now.Faults
	f.ID = Of(f.File).ID()
	if _, rows := f.Case.Size(); f.Case.SQL != "" && rows > maxSavedRows {
		f.Case = TextOf(f.Case)
	}
}

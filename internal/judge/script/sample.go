package script

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/plan"
)

// batches is how many more runs each side gets, as long as the matter is open.
var batches = []int{4, 4, 12, 44, 64}

// rareAfter is the number of runs after which an aspect that seldom differs is given up.
const rareAfter = 20

// quickBound stands for [judge.FalseAlarm] in a quick search, whose result is judged in full.
const quickBound = 1e-4

// tally follows an aspect that has been the same in every run of the reference.
type tally struct {
	aspect
	// differs counts the subject's runs in which it is another. example is one of them.
	differs int
	example []plan.Row
}

// conviction is what a sample has shown: an aspect of the answer is fixed, and the subject never gets it right.
type conviction struct {
	aspect
	// randomized is the script that was sampled.
	randomized *plan.Case
}

// sample judges a query with several right answers. It has every open choice made
// at random, so that a sound engine gives both sides the same odds, and convicts if
// some aspect never changes in the reference, but does far too often in the subject.
func (t *trial) sample(ctx context.Context, j judge.Judgement, open []choice, sums []sum) judge.Judgement {
	got, want, why := j.Actual, j.Expected, t.volatile
	if len(open) > 0 {
		why = cmp.Or(why, open[0].why)
	}
	if known := t.memory.convicted; known != nil && t.outer.Sought != "" {
		return t.resample(ctx, j, known)
	}
	if t.limitChooses() {
		open = append(open, limitChoice(t.top, place{position: len(t.c.Setup)}))
	}
	aspects := aspectsOf(want)
	bound := judge.FalseAlarm / float64(len(aspects)*len(batches))
	if t.quick {
		bound = quickBound
	}
	var tallies []*tally
	for _, a := range aspects {
		// The fault must be in the answer to the query as it was written.
		if len(open)+len(sums) == 0 || !t.agree(a, got, want) {
			tallies = append(tallies, &tally{aspect: a})
		}
	}
	c, start, runs := randomized(t.c, open, sums), time.Now(), 0
	for _, batch := range batches {
		if len(tallies) == 0 || time.Since(start) > 4*t.reference.Timeout {
			break
		}
		subject, reference, ok := t.alternate(ctx, c, batch, runs)
		if !ok {
			break
		}
		runs += batch
		tallies = slices.DeleteFunc(tallies, func(a *tally) bool {
			t.count(a, subject, want)
			fixed := all(reference, func(rows []plan.Row) bool { return t.agree(a.aspect, rows, want) })
			tooRare := a.differs*5 < runs && (runs >= rareAfter || t.quick)
			return !fixed || tooRare
		})
		for _, a := range tallies {
			if chance(a.differs, runs) <= bound {
				return t.convictByTally(ctx, j, a, c, runs)
			}
		}
	}
	if t.same(got, want) || t.volatile != "" && t.SameBag(got, want) {
		j.Open = true
		return j
	}
	return differBut(why)
}

func (t *trial) count(a *tally, subject [][]plan.Row, want []plan.Row) {
	for _, rows := range subject {
		if !t.agree(a.aspect, rows, want) {
			a.differs, a.example = a.differs+1, rows
		}
	}
}

// convictByTally ends a sample, unless the aspect depends on a choice that was not made at random.
func (t *trial) convictByTally(
	ctx context.Context, j judge.Judgement, a *tally, c *plan.Case, runs int,
) judge.Judgement {
	want := j.Expected
	doubt := t.hiddenChoice(ctx, func(rows []plan.Row) bool { return t.agree(a.aspect, rows, want) })
	if doubt != "" {
		return differBut(doubt)
	}
	if a.differs == runs {
		t.memory.convicted = &conviction{a.aspect, c}
	}
	if t.agree(a.aspect, j.Actual, want) {
		j.Actual = a.example
	}
	j.Verdict, j.Ordered, j.Open = judge.WrongResult, false, a.name != wholeRows.name
	j.Reason = fmt.Sprintf("%s; %s gave the same %s %d times, and the optimized run differed in %d of %d",
		t.Difference(j.Actual, want), t.reference.Name, a.name, runs, a.differs, runs)
	return j
}

// resample asks whether a known fault shows under other switches. The aspect is known to be fixed,
// so one wrong answer is enough; and as it was wrong in every run, a few right ones are too.
func (t *trial) resample(ctx context.Context, j judge.Judgement, known *conviction) judge.Judgement {
	answers, failure := t.repeat(ctx, t.subject.On(known.randomized), 2, 1)
	if failure != nil {
		return differBut("the optimized run fails on retry")
	}
	if all(answers, func(rows []plan.Row) bool { return t.agree(known.aspect, rows, j.Expected) }) {
		return differBut("not in the " + known.name)
	}
	j.Verdict, j.Ordered, j.Open = judge.WrongResult, false, known.name != wholeRows.name
	j.Reason = t.Difference(j.Actual, j.Expected).String()
	return j
}

// alternate runs the subject and then the reference, which also ran before, so
// that a change of the clock or of the data cannot fall between the two unseen.
func (t *trial) alternate(
	ctx context.Context, c *plan.Case, runs, done int,
) (subject, reference [][]plan.Row, ok bool) {
	step := runs
	if t.unstableSetup {
		step = 1 // the engine may build other data for each request
	}
	for len(subject) < runs {
		seed := 2*uint64(done+len(subject)) + 1
		on, failure := t.repeat(ctx, t.subject.On(c), step, seed)
		if failure != nil {
			return nil, nil, false
		}
		off, failure := t.repeat(ctx, t.reference.On(c), step, seed+1)
		if failure != nil {
			return nil, nil, false
		}
		subject, reference = append(subject, on...), append(reference, off...)
	}
	return subject, reference, true
}

// chance is Fisher's exact test: the probability that k odd runs out of 2n
// all fall to the subject's n, if it does not matter which side runs.
func chance(k, n int) float64 {
	p := 1.0
	for i := range k {
		p *= float64(n-i) / float64(2*n-i)
	}
	return p
}

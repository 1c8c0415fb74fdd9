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
var batches = []int{4, 16, 44, 64}

// aspect is a part of an answer that may be fixed though the answer is not.
type aspect struct {
	name string
	of   func([]plan.Row) []plan.Row
	// differs counts the subject's runs in which it is not the reference's.
	differs int
	example []plan.Row
}

func aspectsOf(answer []plan.Row) []*aspect {
	columns := func(from, to int) func([]plan.Row) []plan.Row {
		return func(rows []plan.Row) []plan.Row {
			out := make([]plan.Row, len(rows))
			for i, row := range rows {
				out[i] = row[min(from, len(row)):min(to, len(row))]
			}
			return out
		}
	}
	all := []*aspect{{name: "rows", of: func(rows []plan.Row) []plan.Row { return rows }}, {name: "number of rows", of: columns(0, 0)}}
	for i := 0; len(answer) > 0 && i < len(answer[0]); i++ {
		all = append(all, &aspect{name: fmt.Sprint("values in column ", i+1), of: columns(i, i+1)})
	}
	return all
}

// sample judges a query with several right answers. It has every open choice made
// at random, so that a sound engine gives both sides the same odds, and convicts if
// some aspect never changes in the reference, but does far too often in the subject.
func (t *trial) sample(ctx context.Context, j judge.Judgement, open []site) judge.Judgement {
	got, want, why := j.Actual, j.Expected, t.varies
	if len(open) > 0 {
		why = cmp.Or(why, open[0].why)
	}
	if len(t.top.Limits()) > 0 {
		open = append(open, limitSite(t.top, len(t.c.Setup)))
	}
	c, aspects := t.edited(open, site.shaken), aspectsOf(want)
	bound := judge.FalseAlarm / float64(len(aspects)*len(batches))
	agrees := func(a *aspect, rows []plan.Row) bool { return t.SameBag(a.of(rows), a.of(want)) }
	if len(open) > 0 {
		// The fault must be in the answer to the query as it was written.
		aspects = slices.DeleteFunc(aspects, func(a *aspect) bool { return agrees(a, got) })
	}
	start, runs := time.Now(), 0
	for _, batch := range batches {
		if len(aspects) == 0 || time.Since(start) > 4*t.reference.Timeout {
			break
		}
		subject, reference, ok := t.alternate(ctx, c, batch, uint64(runs))
		if runs += batch; !ok {
			break
		}
		aspects = slices.DeleteFunc(aspects, func(a *aspect) bool {
			for _, rows := range subject {
				if !agrees(a, rows) {
					a.differs, a.example = a.differs+1, rows
				}
			}
			return slices.ContainsFunc(reference, func(rows []plan.Row) bool { return !agrees(a, rows) }) ||
				a.differs*5 < runs && (runs > batches[0] || t.quick())
		})
		for _, a := range aspects {
			if chance(a.differs, runs) > bound {
				continue
			}
			if agrees(a, got) {
				j.Actual = a.example
			}
			j.Verdict, j.Ordered, j.Open = judge.WrongResult, false, a.name != "rows"
			j.Reason = fmt.Sprintf("%s; %s gave the same %s %d times, and the optimized run differed in %d of %d",
				t.Difference(j.Actual, want).String(), t.reference.Name, a.name, runs, a.differs, runs)
			return j
		}
	}
	if j.Open = true; t.same(got, want) || t.varies != "" && t.SameBag(got, want) {
		return j
	}
	return inconclusive("the runs differ, but %s", why)
}

// alternate runs the subject and then the reference, which also ran before, so
// that a change of the clock or of the data cannot fall between the two unseen.
func (t *trial) alternate(ctx context.Context, c *plan.Case, runs int, seed uint64) (subject, reference [][]plan.Row, ok bool) {
	step := runs
	if t.unstable {
		step = 1 // the engine may build other data for each request
	}
	for len(subject) < runs {
		next := 2*(seed+uint64(len(subject))) + 1
		on, failure := seeded(t.Subject.On(c), next*0x9e3779b97f4a7c15).Repeat(ctx, step)
		if failure != nil {
			return nil, nil, false
		}
		off, failure := seeded(t.reference.On(c), (next+1)*0x9e3779b97f4a7c15).Repeat(ctx, step)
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

package script

import (
	"context"
	"slices"

	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/plan"
)

func (t *trial) ordered() bool { return len(t.top.Tail.Clause("ORDER").Body) > 0 }

// same reports whether two answers are alike with no need to look at ties.
func (t *trial) same(a, b []plan.Row) bool {
	if t.ordered() {
		return t.SameList(a, b)
	}
	return t.SameBag(a, b)
}

// compare judges the subject's answer by the reference's.
func (t *trial) compare(ctx context.Context, got, want []plan.Row) judge.Judgement {
	j := judge.Judgement{Verdict: judge.OK, Reference: judge.ByUnoptimized, Expected: want, Actual: got, Ordered: t.ordered(), Open: t.varies != "" || t.opaque != ""}
	t.Folded = false
	if t.same(got, want) && (t.varies == "" || t.opaque != "") {
		return j
	}
	if t.opaque != "" {
		return inconclusive("the runs differ, but %s", t.opaque)
	}
	if t.Folded = t.collates; t.Folded && t.varies == "" && t.same(got, want) {
		return inconclusive("the runs differ only in spellings that a collation makes equal")
	}
	open := slices.DeleteFunc(slices.Clone(t.sites), func(s site) bool { return t.settled(ctx, s) })
	var sums []site
	open = slices.DeleteFunc(open, func(s site) bool {
		if s.snap != nil {
			sums = append(sums, s)
		}
		return s.snap != nil
	})
	if t.varies != "" || len(open) > 0 {
		return t.sample(ctx, j, append(open, sums...))
	}
	return t.compareSettled(ctx, j, sums)
}

// settled reports whether a site is sure to have one outcome on this data.
func (t *trial) settled(ctx context.Context, s site) bool {
	switch {
	case s.snap != nil && !t.floats:
		return true
	case t.varies != "" && s.snap == nil:
		return false // one run's data says nothing of the next
	case s.limit != nil:
		alone := func(sql string) *plan.Case { return withSQL(t.c, s.scope.Alone(sql)) }
		rows, failure := t.recall(ctx, t.reference, alone(s.limit.All.String()))
		if failure != nil || len(rows) == 0 {
			return failure == nil
		}
		r := t.rank(ctx, s.limit, rows, alone)
		return r != nil && r.Fixed()
	case s.probe == "":
		return false
	}
	rows, failure := t.recall(ctx, t.reference, withSQL(t.c, s.probe))
	return failure == nil && !slices.ContainsFunc(rows, func(row plan.Row) bool {
		last := row[len(row)-1]
		return last.IsTrue() && s.snap == nil || last.Kind() == plan.KindDouble
	})
}

// compareSettled judges a query whose only freedom is in its last ORDER BY and
// LIMIT, and in the rounding of the sums.
func (t *trial) compareSettled(ctx context.Context, j judge.Judgement, sums []site) judge.Judgement {
	got, want, limited := j.Actual, j.Expected, len(t.top.Limits()) > 0
	legal := func(rows []plan.Row) bool { return t.SameBag(rows, want) }
	switch {
	case len(got) != len(want) && limited:
		legal = func(rows []plan.Row) bool { return len(rows) == len(want) }
	case limited || t.SameBag(got, want):
		r := t.rank(ctx, t.top, want, func(sql string) *plan.Case { return withSQL(t.c, sql) })
		if r == nil || !r.Allows(want) {
			return inconclusive("the runs differ, but the ties of ORDER BY and LIMIT cannot be listed")
		}
		if j.Open = true; r.Allows(got) {
			return j
		}
		if len(sums) > 0 && t.nearTies(ctx, sums, want, got) {
			return inconclusive("the runs differ, but the order may depend on how floating-point sums are rounded")
		}
		j.Open, legal = r.HasTies(), r.Allows
	}
	if len(sums) > 0 && !t.steady(ctx, sums, legal) {
		return inconclusive("the runs differ, but the answer depends on how floating-point sums are rounded")
	}
	if doubt := t.confirm(ctx, legal); doubt != "" {
		return inconclusive("the runs differ, but %s", doubt)
	}
	j.Verdict, j.Reason = judge.WrongResult, t.Difference(got, want).String()
	return j
}

// steady reports whether the reference stays legal when each float sum is
// rounded to fewer digits, and when it is off by what its order could cost.
func (t *trial) steady(ctx context.Context, sums []site, legal func([]plan.Row) bool) bool {
	snapped, failure := t.recall(ctx, t.reference, t.edited(sums, site.snapped))
	if failure != nil || !legal(snapped) {
		return false
	}
	answers, failure := t.reference.On(t.edited(sums, site.shaken)).Repeat(ctx, 12)
	return failure == nil && !slices.ContainsFunc(answers, func(rows []plan.Row) bool { return !legal(rows) })
}

// nearTies reports whether got may be legal once sums that are nearly equal count as ties.
func (t *trial) nearTies(ctx context.Context, sums []site, want, got []plan.Row) bool {
	snapped := t.edited(sums, site.snapped)
	s, err := t.reader.Read(ctx, snapped.SQL)
	if err != nil {
		return true
	}
	r := t.rank(ctx, s.Query(), want, func(sql string) *plan.Case { return withSQL(snapped, sql) })
	return r == nil || r.Allows(got)
}

// confirm looks for freedom that the syntax does not show, and says what it finds.
func (t *trial) confirm(ctx context.Context, legal func([]plan.Row) bool) (doubt string) {
	if t.quick() {
		return ""
	}
	for i := 0; i < 2 && !t.last.repeats; i++ {
		if rows, failure := t.reference.Once(ctx); failure != nil || !legal(rows) {
			return t.reference.Name + " varies from run to run"
		}
	}
	t.last.repeats = true
	if rows, failure := t.Subject.Once(ctx); failure != nil || legal(rows) {
		if rows, failure = t.Subject.Once(ctx); failure != nil || legal(rows) {
			return "not on retry"
		}
	}
	if reversed := t.reversed(ctx); reversed != nil {
		r := t.reference.On(reversed)
		r.Timeout *= setupTimeouts
		if rows, failure := t.recall(ctx, r, reversed); failure == nil && !legal(rows) {
			return "the answer of " + r.Name + " changes with the order of the stored rows"
		}
	}
	return ""
}

package script

import (
	"context"
	"slices"

	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/internal/sqlread/outline"
	"github.com/planfuzz/planfuzz/plan"
)

// inInsertionOrder reports whether the engine's manual fixes the rows that the last LIMIT keeps, and their order.
func (t *trial) inInsertionOrder() bool { return t.order.fixesLimit(t.top, outline.Scope{}) }

func (t *trial) ordered() bool {
	return len(t.top.Tail.Clause("ORDER").Body) > 0 || t.inInsertionOrder()
}

// limitChooses reports whether a last LIMIT may choose among rows.
func (t *trial) limitChooses() bool { return len(t.top.Limits()) > 0 && !t.inInsertionOrder() }

// same reports whether two answers are alike with no need to look at ties.
func (t *trial) same(a, b []plan.Row) bool {
	if t.ordered() {
		return t.SameList(a, b)
	}
	return t.SameBag(a, b)
}

// passed is the judgement on a legal answer.
func (t *trial) passed(got, want []plan.Row) judge.Judgement {
	return judge.Judgement{
		Verdict: judge.OK, Reference: judge.ByUnoptimized, Expected: want, Actual: got,
		Ordered: t.ordered(), Open: t.volatile != "" || t.untestable != "",
	}
}

func differBut(doubt string) judge.Judgement { return inconclusive("the runs differ, but %s", doubt) }

// compare judges the subject's answer by the reference's.
func (t *trial) compare(ctx context.Context, got, want []plan.Row) judge.Judgement {
	j := t.passed(got, want)
	t.Folded, t.NearZero = false, false
	if t.same(got, want) && (t.volatile == "" || t.untestable != "") {
		return j
	}
	if t.untestable != "" {
		return differBut(t.untestable)
	}
	t.Folded = t.collates
	if t.Folded && t.volatile == "" && t.same(got, want) {
		return inconclusive("the runs differ only in spellings that a collation makes equal")
	}
	open := slices.DeleteFunc(slices.Clone(t.choices), func(ch choice) bool { return t.isForced(ctx, ch) })
	if i := slices.IndexFunc(open, func(ch choice) bool { return ch.untestable }); i >= 0 {
		return differBut(open[i].why)
	}
	sums := t.inexactSums(ctx)
	if t.volatile != "" || len(open) > 0 {
		t.NearZero = len(sums) > 0
		return t.sample(ctx, j, open, sums)
	}
	strict := t.compareForced(ctx, j, sums)
	if strict.Verdict.Judged() || len(sums) == 0 {
		return strict
	}
	// Terms that cancel leave a remainder, which has no digit in common with that of another order.
	t.NearZero = true
	if t.same(got, want) {
		return j
	}
	return t.compareForced(ctx, j, sums)
}

// compareForced judges a query whose only freedom is in its last ORDER BY and
// LIMIT, and in the rounding of the sums.
func (t *trial) compareForced(ctx context.Context, j judge.Judgement, sums []sum) judge.Judgement {
	got, want := j.Actual, j.Expected
	legal := func(rows []plan.Row) bool { return t.SameBag(rows, want) }
	switch {
	case t.inInsertionOrder():
		legal = func(rows []plan.Row) bool { return t.SameList(rows, want) }
	case t.limitChooses() && len(got) != len(want):
		legal = func(rows []plan.Row) bool { return len(rows) == len(want) }
	case t.limitChooses() || t.SameBag(got, want):
		r := t.rank(ctx, t.top, want, func(sql string) *plan.Case { return withSQL(t.c, sql) })
		if r == nil || !r.Allows(want) {
			return differBut("the ties of ORDER BY and LIMIT cannot be listed")
		}
		if r.Allows(got) {
			j.Open = true
			return j
		}
		if len(sums) > 0 && t.tiesWhenRounded(ctx, sums, want, got) {
			return differBut("the order may depend on how floating-point sums are rounded")
		}
		j.Open, legal = r.HasTies(), r.Allows
	}
	if len(sums) > 0 && !t.survivesRounding(ctx, sums, legal) {
		return differBut("the answer depends on how floating-point sums are rounded")
	}
	if doubt := t.unrepeatable(ctx, legal); doubt != "" {
		return differBut(doubt)
	}
	if doubt := t.hiddenChoice(ctx, legal); doubt != "" {
		return differBut(doubt)
	}
	j.Verdict, j.Reason = judge.WrongResult, t.Difference(got, want).String()
	if t.inInsertionOrder() && len(got) == len(want) {
		j.Reason += "; the engine promises to keep the order of insertion here"
	}
	return j
}

// unrepeatable runs both sides again, and says so if either changes its mind.
func (t *trial) unrepeatable(ctx context.Context, legal func([]plan.Row) bool) (doubt string) {
	if t.quick {
		return ""
	}
	for i := 0; i < 2 && !t.memory.repeats; i++ {
		rows, failure := t.reference.Once(ctx)
		if failure != nil || !legal(rows) {
			return t.reference.Name + " varies from run to run"
		}
	}
	t.memory.repeats = true
	for range 2 {
		rows, failure := t.subject.Once(ctx)
		if failure == nil && !legal(rows) {
			return ""
		}
	}
	return "not on retry"
}

// hiddenChoice looks for freedom that the syntax does not show, and says what it finds.
func (t *trial) hiddenChoice(ctx context.Context, legal func([]plan.Row) bool) (doubt string) {
	if t.quick {
		return ""
	}
	for how, answer := range t.equivalentAnswers(ctx) {
		if !legal(answer) {
			return "the answer of " + t.reference.Name + " changes " + how
		}
	}
	if name := t.unknownView(ctx); name != "" {
		return "the script does not show what the view " + name + " leaves open"
	}
	if t.mergesUnlikeValues(ctx) {
		return "either of two equal values, such as 0.0 and -0.0, may stand for both"
	}
	return ""
}

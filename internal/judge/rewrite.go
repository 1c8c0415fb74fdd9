package judge

import (
	"context"
	"fmt"
	"slices"

	"github.com/planfuzz/planfuzz/internal/judge/rows"
	"github.com/planfuzz/planfuzz/oracle/eval"
	"github.com/planfuzz/planfuzz/plan"
)

// rewrite is a plan and what an optimizer made of it.
type rewrite struct {
	original, optimized plan.Node
	want, got           *legal
}

// judge checks that each legal answer of the new plan is one of the old, at the same odds.
func (r *rewrite) judge() Judgement {
	want := r.want
	if r.got = want; r.optimized != r.original {
		var err error
		if r.got, err = enumerate(r.optimized); err != nil {
			return Unjudged(Inconclusive, "the optimized plan: %v", rootCause(err))
		}
		for i := range r.got.Outcomes {
			if j, ok := r.check(&r.got.Outcomes[i]); !ok {
				return j
			}
		}
		fixed := len(r.got.Outcomes) == 1 // no draw is left, or none matters
		if want.hasOdds() && (r.got.DrawsOnly || fixed) && r.got.gap() == "" {
			if j, ok := r.checkOdds(); !ok {
				return j
			}
		}
	}
	if !want.Complete || !r.got.Complete {
		return Unjudged(Inconclusive, "too many legal answers to list")
	}
	return want.passed(r.got.Outcomes[0].Rows)
}

func (r *rewrite) check(got *eval.Outcome) (j Judgement, ok bool) {
	want := r.want
	switch {
	case got.Failure != eval.NoFailure && !want.mayFail():
		if !want.Complete {
			return Unjudged(Inconclusive, "%s", want.gap()), false
		}
		j = want.passed(nil)
		j.Verdict, j.Reason = NewError, fmt.Sprintf("only the optimized plan fails: %v", got.Err)
		return j, false
	case !hasRows(got):
		return j, true
	case want.mustFail():
		reason := fmt.Sprintf("the plan must fail: %v", want.Outcomes[0].Err)
		return Judgement{Verdict: LostError, Reference: ByEvaluator, Actual: got.Rows, Reason: reason}, false
	}
	answers := [][]plan.Row{got.Rows}
	if len(got.Rows) > 1 && want.any(func(o *eval.Outcome) bool { return o.Runs != nil }) {
		answers = append(answers, shuffleTies(got, slices.Reverse), shuffleTies(got, rotate))
	}
	rows, found := want.firstIllegal(answers)
	switch {
	case !found:
		return j, true
	case want.gap() != "":
		return Unjudged(Inconclusive, "%s", want.gap()), false
	}
	return want.against(WrongResult, rows, ""), false
}

// shuffleTies returns another order that the outcome allows.
func shuffleTies(o *eval.Outcome, shuffle func([]plan.Row)) []plan.Row {
	rows := slices.Clone(o.Rows)
	if o.Runs == nil {
		shuffle(rows)
	}
	rest := rows
	for _, n := range o.Runs {
		shuffle(rest[:n])
		rest = rest[n:]
	}
	return rows
}

func rotate(rows []plan.Row) {
	if len(rows) > 1 {
		copy(rows, append(slices.Clone(rows[1:]), rows[0]))
	}
}

func (r *rewrite) checkOdds() (j Judgement, ok bool) {
	const rounding = 1e-9
	want, got := oddsBy(r.want, rows.BagKey), oddsBy(r.got, rows.BagKey)
	for _, o := range r.got.Outcomes {
		if len(r.got.Outcomes) == 1 {
			got[rows.BagKey(o.Rows)] = 1
		}
		if key := rows.BagKey(o.Rows); got[key]-want[key] > rounding {
			reason := fmt.Sprintf("this answer has probability %.3g, but %.3g in the optimized plan", want[key], got[key])
			return r.want.against(WrongDistribution, o.Rows, reason), false
		}
	}
	return j, true
}

// corroborate keeps the fault j, unless the second engine contradicts the
// evaluator on one of the two plans.
func (r *rewrite) corroborate(ctx context.Context, t *Trial, j Judgement) Judgement {
	for _, side := range []struct {
		name  string
		root  plan.Node
		legal *legal
	}{{"original", r.original, r.want}, {"optimized", r.optimized, r.got}} {
		second := t.SecondOpinion(ctx, &plan.Case{Tables: t.Case.Tables, Query: side.root}, false)
		// A faulty rewrite may put a draw where an engine need not repeat it.
		if second == nil || side.legal.gap() != "" || eval.CheckDraws(side.root) != nil {
			continue
		}
		answer, failure := second.Once(ctx)
		if failure == nil && !side.legal.allows(answer) {
			j.Verdict = ReferenceDisagreement
			j.Reason += fmt.Sprintf("; but %s differs from the evaluator on the %s plan: %s",
				second.Name, side.name, side.legal.against(WrongResult, answer, "").Reason)
			break
		}
	}
	return j
}

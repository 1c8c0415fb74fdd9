package step

import (
	"context"
	"slices"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/plan"
)

// weigh chooses among the steps that the bisection left. proved is the one that it singled out, or 0.
func (s *search) weigh(ctx context.Context, candidates []int, proved int) Result {
	if proved != 0 && len(candidates) == 1 && len(s.optionalBefore(proved)) == 0 {
		return s.result(proved, Proved)
	}
	variants := s.variants(ctx)
	cleared := s.cleared(variants)
	if cleared == len(s.steps)-1 {
		return Result{Basis: After}
	}
	candidates = slices.DeleteFunc(s.unusual(ctx, candidates), func(at int) bool { return at <= cleared })
	if proved != 0 && s.mayOnlyExpose(proved, variants) {
		candidates = append(s.optionalBefore(proved), candidates...)
	}
	// With no optional step taken, a blamed setting may have had a routine step choose a faulty operator.
	parting := cleared + 1
	if parting > 0 && len(s.optionalBefore(len(s.steps))) == 0 && !slices.Contains(candidates, parting) {
		candidates = slices.Insert(candidates, 0, parting)
	}
	best := 0
	if slices.Equal(candidates, []int{proved}) {
		best = proved
	} else if len(candidates) > 0 {
		best = s.mostDistinctive(candidates, slices.Concat(variants, s.neighbourSteps(ctx)))
	}
	switch {
	case best != 0 && best == proved:
		return s.result(best, Proved)
	case best != 0:
		return s.result(best, Suspected)
	case len(s.blame) == 0:
		return Result{Basis: Outside}
	case parting > 0:
		return s.result(parting, Suspected)
	case len(variants) > 0:
		return Result{Basis: Before} // a blamed setting changes the very first plan
	}
	return Result{}
}

// optionalBefore returns the earlier steps that can be left out, and that change the plan's text.
func (s *search) optionalBefore(end int) (steps []int) {
	for at := 1; at < end; at++ {
		if !s.steps[at].Mandatory && s.steps[at].Plan != s.steps[at-1].Plan {
			steps = append(steps, at)
		}
	}
	return steps
}

// mayOnlyExpose reports whether a step does the very same in a passing variant that lacks an earlier step.
// Had that one only set the scene, this one would have acted otherwise without it.
func (s *search) mayOnlyExpose(at int, variants [][]engine.Step) bool {
	if s.steps[at].Plan == s.steps[at-1].Plan {
		return false // the text does not show what it does
	}
	return slices.ContainsFunc(variants, func(variant []engine.Step) bool {
		lacks := func(earlier int) bool { return likeness(s.steps, earlier, variant) == unlike }
		return likeness(s.steps, at, variant) == samePlaces && slices.ContainsFunc(s.optionalBefore(at), lacks)
	})
}

// variants returns the steps of the same case with each blamed switch off. Blame is minimal, so they pass.
func (s *search) variants(ctx context.Context) (variants [][]engine.Step) {
	for _, name := range s.blame {
		steps := s.stepsOf(ctx, s.c, append(slices.Clip(s.off), name))
		if len(steps) > 0 {
			variants = append(variants, steps)
		}
	}
	return variants
}

// cleared returns the last step up to which a passing variant has the very same plans, or -1.
// That variant shows that the plan was still right there.
func (s *search) cleared(variants [][]engine.Step) int {
	cleared := -1
	for _, variant := range variants {
		shared := 0
		for shared < min(len(variant), len(s.steps)) && sameStep(variant[shared], s.steps[shared]) {
			shared++
		}
		// A variant that goes on from the failing plan has mended it, which clears nothing.
		if shared < len(s.steps) || shared == len(variant) {
			cleared = max(cleared, shared-1)
		}
	}
	return cleared
}

// unusual drops the mandatory steps that any ordinary query takes, such as the one from a logical plan to operators.
func (s *search) unusual(ctx context.Context, candidates []int) []int {
	if !slices.ContainsFunc(candidates, func(at int) bool { return s.steps[at].Mandatory }) {
		return candidates
	}
	routine := s.stepsOf(ctx, ordinary(), s.off)
	return slices.DeleteFunc(slices.Clone(candidates), func(at int) bool {
		usual := sameRule
		// With no blame, the switches that the query forces on are all that ran of the optimizer, so what they do counts.
		if len(s.blame) == 0 && slices.Contains(s.judge.Target.Info().Switches, s.steps[at].Rule) {
			usual = sameOperators
		}
		return s.steps[at].Mandatory && likeness(s.steps, at, routine) >= usual
	})
}

// ordinary returns a count by group, over the groups of a table and a part of it.
// An engine may count in two stages above the union, and in one on the table.
func ordinary() *plan.Case {
	table := &plan.Table{Name: "t", Columns: []plan.TableColumn{{Name: "a", Type: plan.Integer}}, Rows: []plan.Row{{plan.Int(0)}}}
	var ids plan.IDs
	read := ids.Scan(table)
	part := &plan.Filter{Input: read, Cond: plan.Call(plan.OpLe, plan.Ref(read.Cols[0]), plan.Lit(plan.Int(1), plan.Integer))}
	group := func(input plan.Node, aggs ...plan.Agg) plan.Node {
		key := plan.Item{Col: ids.Column("a", plan.Integer), Expr: plan.Ref(input.Columns()[0])}
		return &plan.Aggregate{Input: input, Keys: []plan.Item{key}, Aggs: aggs}
	}
	both := &plan.SetOp{Kind: plan.Union, All: true, Left: group(ids.Scan(table)), Right: part, Cols: ids.Columns(read.Cols)}
	count := plan.Agg{Col: ids.Column("n", plan.BigInt), Func: plan.Count}
	return &plan.Case{Tables: []*plan.Table{table}, Query: group(both, count)}
}

// The ways in which a passing run can be like a step. Each includes the one before it.
const (
	unlike = iota
	sameRule
	sameOperators
	samePlaces
)

// minAlibis is how many passing runs must all take a mandatory step before it is let go.
const minAlibis = 3

// mostDistinctive returns the candidate that the passing runs are least like, or 0 if they are like all.
func (s *search) mostDistinctive(candidates []int, passing [][]engine.Step) int {
	best, least := 0, 0
	for _, at := range candidates {
		total, alibis := 0, 0
		for _, run := range passing {
			like := likeness(s.steps, at, run)
			total += like
			if like >= sameOperators {
				alibis++
			}
		}
		if s.steps[at].Mandatory && alibis >= minAlibis && alibis == len(passing) {
			continue
		}
		// Of blamed rules that are as likely, the earlier ones set the scene for the last.
		if best == 0 || total < least || total == least && !s.steps[at].Mandatory {
			best, least = at, total
		}
	}
	return best
}

// likeness says how closely any step of a run resembles the one at that place.
func likeness(steps []engine.Step, at int, run []engine.Step) int {
	want, like := shapeOf(steps, at), unlike
	for i := 1; i < len(run); i++ {
		if run[i].Rule != steps[at].Rule {
			continue
		}
		switch got := shapeOf(run, i); {
		case got == want:
			return samePlaces
		case got.operators == want.operators:
			like = sameOperators
		default:
			like = max(like, sameRule)
		}
	}
	return like
}

package judge

import (
	"context"
	"maps"
	"slices"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/plan"
)

// Blame names the switches that a fault needs.
type Blame struct {
	// Switches is a minimal set that shows the fault with all others off. It is
	// empty if the fault survives with every switch off.
	Switches []string
	// Suspects are rules that ran beside those: the ones that the query cannot run
	// without, and, if Switches is empty, all that fired.
	Suspects []string
}

// blamer is the search for one fault's switches.
type blamer struct {
	*Judge
	c      *plan.Case
	fault  Judgement
	effort Effort
	// kept is the [Judgement.Kept] of the last run that showed the fault.
	kept []string
	err  error
}

// Blame finds the switches behind a fault on c. It tries each hint, a set of switches that is likely
// to be enough, before it searches. Where the answer is random, only [Thorough] is sure to be minimal.
func (j *Judge) Blame(ctx context.Context, c *plan.Case, fault Judgement, effort Effort, hints ...[]string) (Blame, error) {
	if fault.Verdict == ReferenceDisagreement {
		return Blame{}, nil // the run with no rules is at odds with the evaluator
	}
	b := &blamer{Judge: j, c: c, fault: fault, effort: effort}
	all := j.Target.Info().Switches
	blameless := b.enough(ctx, nil)
	// One miss of a race would blame an innocent rule.
	if !blameless && effort == Thorough && b.err == nil {
		b.Judge, b.err = j.ForRaces(ctx, c, fault)
		blameless = b.Judge != j && b.enough(ctx, nil)
	}
	if blameless {
		return b.blameless(ctx)
	}
	on := b.roughly(ctx, append(slices.Clip(hints), fault.Fired, slices.Sorted(maps.Keys(c.Settings))))
	on = minimal(on, func(on []string) bool { return b.enough(ctx, on) })
	// No fault needs every switch: a few runs a step were too few to see this one.
	if fault.Open && effort != Thorough && b.err == nil && len(on) == len(all) && len(all) > 2 {
		return j.Blame(ctx, c, fault, Thorough, hints...)
	}
	slices.Sort(on)
	return Blame{Switches: on, Suspects: b.kept}, b.err
}

// roughly returns a few switches that are enough. It takes few runs a question, since a miss only leaves a switch
// too many. A hit is proof, but for wrong odds, which a sound set of switches shows once in 10,000 questions at most.
func (b *blamer) roughly(ctx context.Context, hints [][]string) []string {
	effort := b.effort
	defer func() { b.effort = effort }()
	b.effort = Quick
	if b.fault.Open && !b.enough(ctx, b.Target.Info().Switches) {
		b.effort = effort // so few runs would miss the fault under any switches
	}
	return minimal(b.hinted(ctx, hints), func(on []string) bool { return b.enough(ctx, on) })
}

// hinted returns the first hint that is enough, or else all switches.
func (b *blamer) hinted(ctx context.Context, hints [][]string) []string {
	all := b.Target.Info().Switches
	only := func(hint []string) []string { return Without(all, b.Others(hint)) }
	isEnough := func(hint []string) bool { return len(only(hint)) > 0 && b.enough(ctx, only(hint)) }
	if i := slices.IndexFunc(hints, isEnough); i >= 0 {
		return only(hints[i])
	}
	// To list the steps takes a dozen queries, which pays where each question is dear.
	dear := b.fault.Costly() || b.fault.Open || b.Insists()
	if !dear || b.c.SQL != "" || b.err != nil {
		return all
	}
	if changing := b.changing(ctx); isEnough(changing) {
		return only(changing)
	}
	return all
}

// changing returns the rules that are seen to change the case's plan.
func (b *blamer) changing(ctx context.Context) (rules []string) {
	var steps []engine.Step
	steps, b.err = b.Steps(ctx, b.c, nil)
	for i := 1; i < len(steps); i++ {
		if steps[i].Plan != steps[i-1].Plan {
			rules = append(rules, steps[i].Rule)
		}
	}
	return rules
}

// enough reports whether the fault shows with only these switches on.
func (b *blamer) enough(ctx context.Context, on []string) bool {
	hasty := b.effort == Quick && b.fault.Verdict == WrongDistribution // sure odds take twice the runs
	if b.err != nil {
		return false
	}
	var got Judgement
	got, b.err = b.Seek(ctx, Question{Case: b.c, Off: b.Others(on), Effort: b.effort, Hasty: hasty}, b.fault)
	if !got.Like(b.fault) {
		return false
	}
	b.kept = got.Kept
	return true
}

func (b *blamer) blameless(ctx context.Context) (Blame, error) {
	if len(b.Target.Info().Mandatory) == 0 {
		return Blame{Suspects: b.kept}, nil
	}
	traced, err := b.Seek(ctx, Question{Case: b.c, Off: b.Others(nil), Effort: Quick, Trace: true}, b.fault)
	return Blame{Suspects: append(Without(b.kept, traced.Fired), traced.Fired...)}, err
}

// minimal drops ever smaller chunks of a sufficient set, until no single
// member can go. The empty set is known not to be enough.
func minimal(set []string, enough func([]string) bool) []string {
	set = slices.Clone(set)
	for size := (len(set) + 1) / 2; len(set) > 1; size = (size + 1) / 2 {
		before := len(set)
		for end := len(set); end > 0; end -= size {
			rest := slices.Concat(set[:max(0, end-size)], set[end:])
			if len(rest) > 0 && enough(rest) {
				set = rest
			}
		}
		if size == 1 && len(set) == before {
			break
		}
	}
	return set
}

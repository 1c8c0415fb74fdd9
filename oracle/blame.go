package oracle

import (
	"context"
	"maps"
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// Blame names what a fault needs.
type Blame struct {
	// Switches is a minimal set that shows the fault with all others off. It is
	// empty if the fault survives with every switch off.
	Switches []string
	// Suspects are the rules that fired even so, if Switches is empty.
	Suspects []string
}

// Others returns the target's switches but for those named.
func (o *Oracle) Others(on []string) []string {
	return slices.DeleteFunc(slices.Clone(o.Target.Info().Switches), func(s string) bool { return slices.Contains(on, s) })
}

const flakyTries = 8

// Blame finds the switches behind j, a faulty judgement of c. It tries each
// hint, a set of switches that is likely to be enough, before it searches.
// Where the answer is random, the set is surely minimal only if o is Thorough.
func (o *Oracle) Blame(ctx context.Context, c *plan.Case, j Judgement, hints ...[]string) (Blame, error) {
	if j.Verdict == ReferenceDisagreement {
		return Blame{}, nil // the run with no rules is at odds with the evaluator
	}
	var failure error
	tries := 1
	enough := func(on []string) (ok bool) {
		for i := 0; i < tries && !ok && failure == nil; i++ {
			ok, failure = o.shows(ctx, &question{c: c, off: o.Others(on), careful: o.Thorough}, j)
		}
		return ok
	}
	// Under a setting such as two threads a fault may come and go, and one miss would blame an innocent rule.
	for i := 0; i < flakyTries && tries == 1 && o.Thorough && len(c.Settings) > 0 && j.Verdict != Hang && !j.Open; i++ {
		if !enough(o.Target.Info().Switches) {
			tries = flakyTries
		}
	}
	if enough(nil) {
		suspects, err := o.suspects(ctx, c)
		return Blame{Suspects: suspects}, err
	}
	on := o.Target.Info().Switches
	for _, hint := range append(slices.Clip(hints), j.Fired, slices.Sorted(maps.Keys(c.Settings))) {
		if slices.ContainsFunc(hint, func(s string) bool { return slices.Contains(on, s) }) && enough(hint) {
			on = slices.DeleteFunc(slices.Clone(on), func(s string) bool { return !slices.Contains(hint, s) })
			break
		}
	}
	on = minimal(on, enough)
	// No fault needs every switch: a few runs a step were too few to see this one.
	if all := o.Target.Info().Switches; j.Open && !o.Thorough && failure == nil && len(on) == len(all) && len(all) > 2 {
		thorough := *o
		thorough.Thorough = true
		return thorough.Blame(ctx, c, j, hints...)
	}
	slices.Sort(on)
	return Blame{Switches: on}, failure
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

func (o *Oracle) suspects(ctx context.Context, c *plan.Case) ([]string, error) {
	if len(o.Target.Info().Mandatory) == 0 {
		return nil, nil
	}
	tracer := Oracle{Target: o.Target, Second: o.Second, Trace: true}
	j, err := tracer.Judge(ctx, c, o.Others(nil))
	return j.Fired, err
}

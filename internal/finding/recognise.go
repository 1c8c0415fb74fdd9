package finding

import (
	"context"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/internal/worker/errtext"
	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/plan"
)

// Recognise returns the bug that an unshrunk fault most likely is, or -1: the
// case holds all that the bug needs, and fails with the bug's switches alone.
// Of several, the one that needs the most is the likeliest.
func Recognise(ctx context.Context, o *oracle.Oracle, c *plan.Case, j oracle.Judgement, faults []string, bugs []Signature) (int, error) {
	if len(faults) > 0 {
		hit := Signature{Verdict: j.Verdict, Faults: sorted(faults)}
		return slices.IndexFunc(bugs, func(bug Signature) bool { return bug.Covers(hit) }), nil
	}
	_, all := kinds(c)
	class := errtext.Class(j.Error)
	tried := map[string]bool{}
	shows := func(on []string) (bool, error) {
		key := strings.Join(on, " ")
		if ok, seen := tried[key]; seen {
			return ok, nil
		}
		ok, err := Thorough(o).Shows(ctx, c, o.Others(on), j)
		tried[key] = ok
		return ok, err
	}
	var fitting []int
	for i, bug := range bugs {
		if len(bug.Faults) == 0 && bug.explains(j.Verdict, class) && subset(bug.Kinds, all) {
			fitting = append(fitting, i)
		}
	}
	slices.SortStableFunc(fitting, func(a, b int) int { return len(bugs[b].Kinds) - len(bugs[a].Kinds) })
	for _, i := range fitting {
		bug := bugs[i]
		if j.Verdict == oracle.ReferenceDisagreement {
			return i, nil
		}
		ok, err := shows(bug.Blame)
		if ok && len(bug.Blame) > 0 {
			var needsNone bool
			needsNone, err = shows(nil)
			ok = !needsNone
		}
		if ok || err != nil {
			return i, err
		}
	}
	return -1, nil
}

// Covering returns the first of the bugs that covers s, or -1.
func Covering(bugs []Signature, s Signature) int {
	return slices.IndexFunc(bugs, func(bug Signature) bool { return bug.Covers(s) })
}

// NeededFaults returns the planted faults without which c would not fail: none,
// one, or else all. plant makes an oracle with just those faults.
func NeededFaults(ctx context.Context, c *plan.Case, j oracle.Judgement, faults []string, plant func([]string) *oracle.Oracle) ([]string, error) {
	for i := -1; i < len(faults) && len(faults) > 0; i++ {
		some := faults[max(i, 0) : i+1]
		if len(some) == len(faults) {
			break
		}
		if ok, err := plant(some).Shows(ctx, c, nil, j); ok || err != nil {
			return some, err
		}
	}
	return faults, nil
}

// Inherited reports whether a baseline build has the fault j on c too. If that
// cannot be told, it counts as had: only what is surely new may fail a run.
func Inherited(ctx context.Context, baseline *oracle.Oracle, c *plan.Case, j oracle.Judgement) (bool, error) {
	if ok, err := baseline.Shows(ctx, c, nil, j); ok || err != nil {
		return ok, err
	}
	old, err := Retry(ctx, baseline, c)
	return old.Verdict == j.Verdict || old.Verdict == oracle.Inconclusive || wrongRows(old) && wrongRows(j), err
}

func wrongRows(j oracle.Judgement) bool {
	return j.Error == "" && (j.Verdict == oracle.WrongResult || j.Verdict == oracle.WrongDistribution || j.Verdict == oracle.ReferenceDisagreement)
}

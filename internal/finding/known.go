package finding

import (
	"context"

	"github.com/planfuzz/planfuzz/corpus"
	"github.com/planfuzz/planfuzz/oracle"
)

// Current returns the signature that a saved case has on the oracle's target
// today, and the judgement behind it. The signature means nothing unless that
// judgement is faulty.
func Current(ctx context.Context, o *oracle.Oracle, f *corpus.File, faults []string, plant func([]string) *oracle.Oracle) (Signature, oracle.Judgement, error) {
	j, err := Retry(ctx, o, f.Case)
	if err != nil || !j.Verdict.Faulty() {
		return Signature{}, j, err
	}
	now := *f
	SetEvidence(&now, j)
	if now.Faults, err = NeededFaults(ctx, f.Case, j, faults, plant); err != nil {
		return Signature{}, j, err
	}
	// Rules get new names, and a case written by a person has no blame yet.
	if info := o.Target.Info(); f.Verdict != j.Verdict || f.Version != info.Version || !subset(f.Blame, info.Switches) {
		blame, err := Thorough(o).Blame(ctx, f.Case, j, f.Blame)
		if err != nil {
			return Signature{}, j, err
		}
		now.Blame = blame.Switches
	}
	return Of(&now), j, nil
}

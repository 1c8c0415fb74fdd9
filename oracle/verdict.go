// Package oracle judges a target's answer to a case, and names the switches
// that are to blame for a wrong one.
package oracle

import (
	"github.com/planfuzz/planfuzz/internal/judge"
	"github.com/planfuzz/planfuzz/plan"
)

// Verdict is the outcome of judging one case.
type Verdict string

// The verdicts.
const (
	// OK is a legal answer.
	OK = Verdict(judge.OK)
	// WrongResult is rows, or an order, that are no legal answer.
	WrongResult = Verdict(judge.WrongResult)
	// Crash is an engine that died or reported an internal error, or a rule that panicked.
	Crash = Verdict(judge.Crash)
	// Hang is a query that twice passes the limit of time or of rows where the reference is quick, or rules without a fixed point.
	Hang = Verdict(judge.Hang)
	// InvalidPlan is a rewrite that the validator rejects.
	InvalidPlan = Verdict(judge.InvalidPlan)
	// WrongDistribution is legal answers at the wrong odds.
	WrongDistribution = Verdict(judge.WrongDistribution)
	// NewError is a failure of the optimized run alone.
	NewError = Verdict(judge.NewError)
	// LostError is rows where the reference fails on a value that the result uses.
	LostError = Verdict(judge.LostError)
	// ReferenceDisagreement is an engine that agrees with itself, optimized or
	// not, against the evaluator, when no second engine sides with the evaluator.
	ReferenceDisagreement = Verdict(judge.ReferenceDisagreement)
	// Inconclusive is a case that ran but could not be judged.
	Inconclusive = Verdict(judge.Inconclusive)
	// Unsupported is a case that the target cannot run.
	Unsupported = Verdict(judge.Unsupported)
)

// Judged reports whether the verdict says anything about the target.
func (v Verdict) Judged() bool { return judge.Verdict(v).Judged() }

// Faulty reports whether the verdict is one against the target.
func (v Verdict) Faulty() bool { return judge.Verdict(v).Faulty() }

// Judgement is a verdict with its evidence.
type Judgement struct {
	Verdict Verdict
	// Reason says, in one line, why the verdict is not OK.
	Reason string
	// Expected is a legal answer, and Actual the target's.
	Expected, Actual []plan.Row
	// Ordered is set if the order of the rows counts.
	Ordered bool
	// Open is set if Expected is one of several legal answers.
	Open bool
	// Error is the target's error message, if it gave no rows.
	Error string
	// Fired names the rules that changed the plan, where the target tells.
	Fired []string
	// Held names, as RULE/GUARD, the guards of a [Builtin] target whose condition was false.
	Held []string
}

// Like reports whether j and k have the same verdict and, where an error
// message is the evidence, the same message but for names and numbers.
func (j Judgement) Like(k Judgement) bool { return j.inner().Like(k.inner()) }

func (j Judgement) inner() judge.Judgement {
	return judge.Judgement{
		Verdict: judge.Verdict(j.Verdict), Reason: j.Reason, Expected: j.Expected, Actual: j.Actual,
		Ordered: j.Ordered, Open: j.Open, Error: j.Error, Fired: j.Fired, Held: j.Held,
	}
}

func outer(j judge.Judgement) Judgement {
	return Judgement{
		Verdict: Verdict(j.Verdict), Reason: j.Reason, Expected: j.Expected, Actual: j.Actual,
		Ordered: j.Ordered, Open: j.Open, Error: j.Error, Fired: j.Fired, Held: j.Held,
	}
}

package judge

import (
	"fmt"

	"github.com/planfuzz/planfuzz/internal/worker/errtext"
	"github.com/planfuzz/planfuzz/plan"
)

// Verdict is the outcome of judging one case.
type Verdict string

// The verdicts.
const (
	// OK is a legal answer.
	OK Verdict = "ok"
	// WrongResult is rows, or an order, that are no legal answer.
	WrongResult Verdict = "wrong-result"
	// Crash is an engine that died or reported an internal error, or a rule that panicked.
	Crash Verdict = "crash"
	// Hang is a query that twice passes the limit of time or of rows where the reference is quick, or rules without a fixed point.
	Hang Verdict = "hang"
	// InvalidPlan is a rewrite that the validator rejects.
	InvalidPlan Verdict = "invalid-plan"
	// WrongDistribution is legal answers at the wrong odds.
	WrongDistribution Verdict = "wrong-distribution"
	// NewError is a failure of the optimized run alone.
	NewError Verdict = "new-error"
	// LostError is rows where the reference fails on a value that the result uses.
	LostError Verdict = "lost-error"
	// ReferenceDisagreement is an engine that agrees with itself, optimized or
	// not, against the evaluator, when no second engine sides with the evaluator.
	ReferenceDisagreement Verdict = "reference-disagreement"
	// Inconclusive is a case that ran but could not be judged.
	Inconclusive Verdict = "inconclusive"
	// Unsupported is a case that the target cannot run.
	Unsupported Verdict = "unsupported"
)

// Judged reports whether the verdict says anything about the target.
func (v Verdict) Judged() bool { return v != "" && v != Inconclusive && v != Unsupported }

// Faulty reports whether the verdict is one against the target.
func (v Verdict) Faulty() bool { return v.Judged() && v != OK }

// The references.
const (
	ByEvaluator    = "evaluator"
	ByUnoptimized  = "unoptimized"
	BySecondEngine = "second-engine"
)

// Judgement is a verdict with its evidence.
type Judgement struct {
	Verdict Verdict
	// Reference is what judged the case: [ByEvaluator], [ByUnoptimized] or [BySecondEngine].
	Reference string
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
	// SetupError is set if the target refused the case's setup, and not its query.
	SetupError string
	// Unexcused is set on a [NewError] that no order of evaluation explains.
	Unexcused bool
	// Support names the switches that stayed on in the reference, which is too slow without
	// them. They cannot be blamed.
	Support []string
	// Kept names the switches that were to be off, but without which the query cannot run.
	Kept []string
	// Smaller is the cut of a script that proves its fault, if the script itself leaves it in doubt.
	Smaller *plan.Case
	// Planned is a faulty script with its rows written out, if only that gave it a plan to be judged by.
	Planned *plan.Case
	// Fired names the rules that changed the plan, where the target tells.
	Fired []string
	// Held names, as RULE/GUARD, the guards of a [Builtin] target whose condition was false.
	Held []string
}

// Like reports whether j and k have the same verdict and, where an error is
// the evidence, the same message but for names and numbers, from the same place.
func (j Judgement) Like(k Judgement) bool {
	if j.Verdict != k.Verdict || j.Error == k.Error {
		return j.Verdict == k.Verdict
	}
	if j.Verdict == Hang && (errtext.IsFlood(j.Error) || errtext.IsFlood(k.Error)) {
		return true // the machine's speed decides which limit stops it
	}
	messageJ, framesJ := errtext.Crash(j.Error)
	messageK, framesK := errtext.Crash(k.Error)
	return messageJ == messageK && (len(framesJ) == 0 || len(framesK) == 0 || framesJ[0] == framesK[0])
}

// Costly reports whether each run that shows the fault waits for a stack trace, a new process or a timeout.
func (j Judgement) Costly() bool { return j.Verdict == Crash || j.Verdict == Hang }

// as returns the same evidence under another verdict.
func (j Judgement) as(v Verdict, reason, message string) Judgement {
	j.Verdict, j.Reason, j.Error = v, reason, message
	return j
}

// orExpect takes the unoptimized answer for the expected one, unless a reference has given one.
func (j Judgement) orExpect(unoptimized []plan.Row) Judgement {
	if j.Reference == "" {
		j.Expected, j.Reference = unoptimized, ByUnoptimized
	}
	return j
}

// Unjudged returns an [Inconclusive] or [Unsupported] judgement with its reason.
func Unjudged(v Verdict, format string, args ...any) Judgement {
	return Judgement{Verdict: v, Reason: fmt.Sprintf(format, args...)}
}

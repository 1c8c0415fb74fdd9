package finding

import (
	"slices"

	"github.com/planfuzz/planfuzz/internal/finding/step"
)

// Same reports whether two shrunk cases show one bug. In doubt they do not: a duplicate
// costs a person a minute, and a hidden bug costs more.
func (a *Cause) Same(b *Cause) bool {
	switch {
	case a.Planted() || b.Planted():
		return slices.Equal(a.Faults, b.Faults)
	case a.Symptom.family() != b.Symptom.family():
		return false
	case a.sameStored(b):
		return true
	case a.Symptom == errorSymptom:
		return a.sameError(b)
	case needsOf(a).form != needsOf(b).form:
		return false
	case a.Symptom == hangSymptom && shared(a.Blame, b.Blame) > 1,
		a.Symptom == hangSymptom && len(a.Blame) > 0 && slices.Equal(a.Blame, b.Blame):
		return true // each step takes a timeout, so a hang is rarely shrunk in full
	case a.sameFalseFact(b) || b.sameFalseFact(a), a.sameRewrite(b), a.sameChange(b):
		return true
	case needsOf(a).otherWindow(needsOf(b)):
		return false
	case a.proved() || b.proved():
		return (a.Step == b.Step || a.mayBeIn(b) || b.mayBeIn(a)) && a.sameInStep(b)
	}
	return a.sameByNeeds(b)
}

func (a *Cause) proved() bool { return a.Basis == step.Proved }

// sameUnblamedSuspect reports whether both suspect a step that no blamed switch turns on, and share a way to that step.
func (a *Cause) sameUnblamedSuspect(b *Cause) bool {
	blamed := slices.Contains(a.Blame, a.Step) || slices.Contains(b.Blame, b.Step)
	return a.Step != "" && a.Step == b.Step && !blamed && shared(a.Blame, b.Blame) > 0
}

// provedApart reports whether two faults are proved to lie in different steps.
func (a *Cause) provedApart(b *Cause) bool { return a.proved() && b.proved() && a.Step != b.Step }

// falseFacts are the telling conditions of each way in which a planner comes to believe what is not so:
// two in which columns look like a key and are none, and a plan that outlives its data.
var falseFacts = [][]string{{"unique_nulls"}, {"unnest", "unnested_key"}, {"past_prepare", "prepared"}}

// sameFalseFact reports whether both faults rest on the same false fact. If b needs all of a's
// switches, those or the planner itself derive that fact, and mislead every rule that asks for it.
func (a *Cause) sameFalseFact(b *Cause) bool {
	both := func(way []string) bool {
		return slices.Equal(weighing(a.Conditions, rare), way) && slices.Equal(weighing(b.Conditions, rare), way)
	}
	return a.Symptom.family() == wrongValues && subset(a.Blame, b.Blame) && slices.ContainsFunc(falseFacts, both)
}

// sameRewrite reports whether one switch alone gets one construct wrong in both, with no operator to speak of.
// The symptom, the types and the suspect then only tell where the expression stands.
func (a *Cause) sameRewrite(b *Cause) bool {
	x, y := needsOf(a), needsOf(b)
	oneSwitch := len(a.Blame) == 1 && slices.Equal(a.Blame, b.Blame)
	oneConstruct := len(x.telling) > 0 && slices.Equal(x.telling, y.telling)
	x, y = x.anyType(), y.anyType()
	// A draw goes wrong by where it is moved or copied to, and each shape around it has a guard of its own.
	alike := nested(x.shapes, y.shapes) && (!x.has(draws...) || x.agree(y))
	return a.Symptom.family() == wrongValues && oneSwitch && oneConstruct && !x.relational() && !y.relational() && alike
}

// sameChange reports whether two faults are of a DELETE or an UPDATE with a subquery, and one shows with no switch on.
// The planner then mistakes the join that stands for it, whichever rules shape that join first.
func (a *Cause) sameChange(b *Cause) bool {
	x, y := needsOf(a), needsOf(b)
	oneTelling := slices.Equal(x.without("correlated").telling, y.without("correlated").telling)
	if x.has("scalar_subquery") != y.has("scalar_subquery") {
		x, y = x.without("total"), y.without("total") // that only makes the subquery scalar
	}
	return a.Symptom.family() == wrongValues && x.form == joinChangeForm && oneTelling && x.agree(y) && min(len(a.Blame), len(b.Blame)) == 0
}

// mayBeIn reports whether a fault has no proved step, and needs the one that is proved for b.
// That step may only set its scene, so they must also share telling conditions, or several switches.
func (a *Cause) mayBeIn(b *Cause) bool {
	telling := weighing(a.Conditions, rare)
	evidence := len(telling) > 0 || len(b.Blame) > 1 && subset(b.Blame, a.Blame)
	return !a.proved() && slices.Contains(a.Blame, b.Step) && evidence && slices.Equal(telling, weighing(b.Conditions, rare))
}

// sameDamage reports whether two faults need the same several shapes, and one needs all the switches, also several, that the other does.
func (a *Cause) sameDamage(b *Cause) bool {
	x, y := needsOf(a), needsOf(b)
	several := shared(weighing(a.Conditions, shape), b.Conditions) > 1 && shared(a.Blame, b.Blame) > 1
	return x.equal(y) && several && nested(a.Blame, b.Blame)
}

// sameRecipe reports whether two faults need just the same switches and conditions, and a telling one among them.
// How such a fault shows, and where, depends on the rest of the query.
func (a *Cause) sameRecipe(b *Cause) bool {
	x, y := needsOf(a), needsOf(b)
	return len(x.telling) > 0 && slices.Equal(x.telling, y.telling) && x.equal(y) && slices.Equal(a.Blame, b.Blame)
}

// sharesBlame reports whether one fault needs some switches, and the other all of those.
func (a *Cause) sharesBlame(b *Cause) bool {
	return len(a.Blame) > 0 && len(b.Blame) > 0 && nested(a.Blame, b.Blame)
}

// sameInStep compares two faults of one step.
func (a *Cause) sameInStep(b *Cause) bool {
	x, y := seenByStep(a, b)
	switch {
	case a.Narrow && b.Narrow && a.proved() && b.proved() && a.Symptom.family() == wrongValues:
		return true
	case a.Symptom == invalidPlan:
		return x.agree(y)
	case !slices.Equal(x.telling, y.telling):
		return false
	case x.hazardous():
		return true
	case a.Symptom.opposes(b.Symptom) && len(x.telling) == 0 && slices.Contains(a.Conditions, "cte") && slices.Contains(b.Conditions, "cte"):
		return false // the fault lies in how a filter is moved, so a NOT in it does not turn lost rows into added ones
	case !x.relational() && !y.relational():
		return x.equal(y) && slices.Equal(x.plain, y.plain) // the expression is all that there is
	case !x.agree(y), len(x.telling) == 0 && a.Symptom.opposes(b.Symptom):
		return false
	case len(x.telling) == 0 && len(x.shapes) == 1 && x.equal(y):
		return a.Symptom == b.Symptom // a step for one operator has that in each of its bugs
	}
	evidence := x.least(y) + len(x.telling)
	if len(a.Blame) > 1 && slices.Equal(a.Blame, b.Blame) {
		evidence++
	}
	if x.null && y.null {
		evidence++
	}
	// One common operator is too little to stand for every case that has it, whatever goes wrong there.
	return x.equal(y) || x.nested(y) && (evidence > 1 || evidence == 1 && a.Symptom == b.Symptom)
}

// sameByNeeds compares two faults whose steps are not proved. A suspicion changes with the
// plan around the bug, so it counts where the conditions say little, and never against them.
func (a *Cause) sameByNeeds(b *Cause) bool {
	x, y := needsOf(a), needsOf(b)
	x, y = x.subqueryTells(y), y.subqueryTells(x)
	if shared(among(a.Conditions, []string{"nan", "infinity"}), b.Conditions) > 0 {
		// The shrinker makes a min of any call that it can, but it does not mirror such values.
		x, y = x.without(callPrefix+"max"), y.without(callPrefix+"max")
	}
	oneSuspect := a.Step == b.Step
	if x.changes() && len(a.Blame)+len(b.Blame) == 0 {
		// The planner takes the statement's condition apart, whichever way the rows then go.
		return slices.Equal(x.all(), y.all())
	}
	if oneSuspect && a.Step != "" && x.has("correlated") && len(x.decisive()) > 0 {
		x, y = x.joining(subqueryKinds), y.joining(subqueryKinds) // the operator inside decides, whichever kind reads it
	}
	switch {
	case !slices.Equal(x.telling, y.telling), x.has("volatile_filter") && !slices.Equal(x.joinKinds().telling, y.joinKinds().telling):
		return false
	case len(x.telling) > 1:
		return true
	case x.hazardous() && oneSuspect && a.Step != "" && x.has("parquet") == y.has("parquet"):
		return true
	case a.sameRecipe(b), oneSuspect && a.sameDamage(b) && !a.Symptom.opposes(b.Symptom):
		return true
	case a.Symptom != b.Symptom:
		return false
	case a.Symptom == wrongOrder && x.equal(y) && x.least(y) > 0 && nested(a.Blame, b.Blame):
		return true // few faults keep every row and lose the order
	case x.has("unique_nulls", "volatile_column") && nested(a.Blame, b.Blame):
		return true // these mislead the planner, whichever operators are near
	case x.has("correlated") && !slices.Equal(a.Blame, b.Blame):
		return false // every fault of the step that removes it has that
	case a.sameUnblamedSuspect(b) && x.nested(y) && x.least(y) > 0 && x.agree(y):
		return true
	case len(x.telling) > 0:
		return x.nested(y) && x.agree(y)
	}
	sameSwitches := a.sharesBlame(b) || len(a.Blame)+len(b.Blame) == 0
	several := x.least(y) > 1
	if x.equal(y) {
		return sameSwitches && (oneSuspect || several)
	}
	marked := len(a.Blame) > 0 || a.Symptom == wrongOrder
	return sameSwitches && oneSuspect && several && marked && nested(x.shapes, y.shapes)
}

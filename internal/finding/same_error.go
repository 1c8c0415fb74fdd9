package finding

import (
	"path"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/internal/finding/step"
	"github.com/planfuzz/planfuzz/internal/worker/errtext"
)

// deepStack is how many frames make two crashes one, whatever their conditions.
const deepStack = 3

// sameError compares two errors by their message and place. A message that the
// engine has for many faults, such as that of a check on the plan, needs the conditions too.
func (a *Cause) sameError(b *Cause) bool {
	x, y := needsOf(a), needsOf(b)
	oneTelling := slices.Equal(x.telling, y.telling)
	otherSteps := a.provedApart(b)
	otherCode := x.form != y.form || x.otherWindow(y) && a.proved() && b.proved()
	switch {
	case otherCode && !a.sameStack(b):
		return false
	case oneTelling && len(x.without("correlated").telling) > 1 && !a.hasPlace() && !b.hasPlace():
		return true // such a message only says which check came first
	case a.sameButForCalls(b), a.sameInAnySubquery(b):
		return true
	case otherSteps && !nested(a.Blame, b.Blame), x.removedApart(y) && a.namesStep() && b.namesStep():
		return false // two steps can each break a plan so that one operator or rule trips over it
	case a.sameRecipe(b) && a.sameFile(b) && len(a.Blame) > 0 && !otherSteps:
		return true
	case !a.sameMessage(b):
		return false
	}
	// One place refuses each type that it does not know, and one operator trips over each function of some kind.
	x, y = x.anyType().anyNesting().anyCall(), y.anyType().anyNesting().anyCall()
	switch {
	case a.sameStack(b):
		return true
	case a.samePlace(b):
		return nested(a.Blame, b.Blame) || shared(x.flags(), y.flags()) > 0
	case otherSteps, !slices.Equal(x.flags(), y.flags()), filterApart(a, b):
		return false
	case a.sameTrigger(b), a.sameOperatorFails(b):
		return true
	case len(a.Blame) > 0 && len(b.Blame) > 0 && shared(a.Blame, b.Blame) == 0:
		return false
	case a.namesStep() && b.namesStep() && (nested(x.all(), y.all()) || x.sharesRare(y)):
		return true
	case oneTelling && a.sharesBlame(b) && a.Step == b.Step && (a.proved() || len(x.telling) > 0):
		return true
	}
	if a.hasPlace() && b.hasPlace() {
		x, y = x.joining(subqueries), y.joining(subqueries) // by the time that an operator fails, they are joins
	}
	alike := nested(a.Blame, b.Blame) && (x.equal(y) || x.nested(y) && x.least(y) > 0)
	return slices.Equal(x.telling, y.telling) && (len(x.telling) > 0 || alike)
}

// sameTrigger reports whether one step breaks two plans over the same kind of expression, or in a DELETE or an UPDATE.
// The operators then only carry that to the check which has the message.
func (a *Cause) sameTrigger(b *Cause) bool {
	x, y := among(a.Conditions, triggers), among(b.Conditions, triggers)
	oneTrigger := shared(x, y) > 0 && slices.Equal(weighing(x, rare), weighing(y, rare))
	oneHazard := slices.Equal(weighing(a.Conditions, hazard), weighing(b.Conditions, hazard))
	// A rule that names itself in an error is the step if no other stands out, and over a rare trigger whichever other one leads there.
	outside := a.Basis == step.Outside && b.Basis == step.Outside
	oneStep := a.Step != "" && a.Step == b.Step || len(a.Frames) > 0 && oneTrigger && (outside || len(weighing(x, rare)) > 0)
	return oneStep && slices.Equal(a.Frames, b.Frames) && oneHazard && (oneTrigger || needsOf(a).changes())
}

// sameOperatorFails reports whether two errors of one message need the same rare construct in the same operators,
// and name no rule or place. Their switches then only choose a plan that runs it. A worker's death says too little for that.
func (a *Cause) sameOperatorFails(b *Cause) bool {
	x, y := needsOf(a), needsOf(b)
	unplaced := len(a.Frames)+len(b.Frames) == 0 && !a.proved() && !b.proved() && !errtext.IsFate(a.Message)
	return unplaced && slices.Equal(x.telling, y.telling) && x.sharesRare(y) && x.nested(y) && x.least(y) > 0
}

// filterApart reports whether two errors need a computed key and no row, and only one needs a filter.
// That filter picks no rows and carries no key, so the fault lies in what the planner learns from it.
func filterApart(a, b *Cause) bool {
	keyAlone := func(c *Cause) bool { return subset([]string{"computed_key", "empty_table"}, c.Conditions) }
	return keyAlone(a) && keyAlone(b) && slices.Contains(a.Conditions, "filter") != slices.Contains(b.Conditions, "filter")
}

// sameButForCalls reports whether one construct, under the same switches, leads several functions to one message.
// Each has its own copy of the check, in a file beside the other's, and what they are given is at fault.
func (a *Cause) sameButForCalls(b *Cause) bool {
	x, y := needsOf(a), needsOf(b)
	oneConstruct := len(x.telling) > 0 && slices.Equal(x.telling, y.telling) && x.anyCall().equal(y.anyCall())
	twoCalls := !x.equal(y) && !x.equal(x.anyCall()) && !y.equal(y.anyCall())
	return a.Message == b.Message && a.sameFolder(b) && oneConstruct && twoCalls && slices.Equal(a.Blame, b.Blame) && !a.provedApart(b)
}

// sameInAnySubquery reports whether the steps that remove two kinds of correlated subquery fail alike.
// They share the work on what is inside.
func (a *Cause) sameInAnySubquery(b *Cause) bool {
	x, y := needsOf(a), needsOf(b)
	removal := a.inStep() && b.inStep() && len(a.Blame)+len(b.Blame) == 0 && x.removedApart(y)
	x, y = x.without(subqueries...), y.without(subqueries...)
	oneInside := shared(x.all(), y.all()) > 0 && nested(x.all(), y.all()) && slices.Equal(x.flags(), y.flags())
	return removal && oneInside && a.Message == b.Message
}

// sameMessage compares the messages, and the innermost frames if both are known.
func (a *Cause) sameMessage(b *Cause) bool {
	sameFrame := len(a.Frames) == 0 || len(b.Frames) == 0 || a.Frames[0] == b.Frames[0]
	return sameFrame && a.Message == b.Message
}

func (a *Cause) sameStack(b *Cause) bool {
	return len(a.Frames) >= deepStack && slices.Equal(a.Frames, b.Frames)
}

// samePlace reports whether two faults are errors that name the same functions or lines.
func (a *Cause) samePlace(b *Cause) bool { return a.hasPlace() && slices.Equal(a.Frames, b.Frames) }

// sameFile reports whether two errors arose in one source file, where their frames name one.
func (a *Cause) sameFile(b *Cause) bool {
	if !a.hasPlace() || !b.hasPlace() {
		return false
	}
	const digits = "0123456789"
	return strings.TrimRight(a.Frames[0], digits) == strings.TrimRight(b.Frames[0], digits)
}

// sameFolder reports whether two errors name source files in one folder.
func (a *Cause) sameFolder(b *Cause) bool {
	return a.hasPlace() && b.hasPlace() && strings.Contains(a.Frames[0], "/") && path.Dir(a.Frames[0]) == path.Dir(b.Frames[0])
}

// hasPlace reports whether the error names a function or a line, and not just a rule.
func (a *Cause) hasPlace() bool { return len(a.Frames) > 0 && strings.ContainsAny(a.Frames[0], ":.") }

// namesStep reports whether the error arose in the guilty step itself, proved or suspected.
func (a *Cause) namesStep() bool { return slices.Equal(a.Frames, []string{a.Step}) }

// inStep reports whether the error arose in a step that is proved guilty.
func (a *Cause) inStep() bool { return a.proved() && a.namesStep() }

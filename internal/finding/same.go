package finding

import (
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/internal/finding/step"
	"github.com/planfuzz/planfuzz/internal/judge"
)

// deepStack is how many frames make two crashes one, whatever their conditions.
const deepStack = 3

// Same reports whether two shrunk cases show one bug. In doubt they do not: a duplicate
// costs a person a minute, and a hidden bug costs more.
func (a *Cause) Same(b *Cause) bool {
	switch {
	case a.Planted() || b.Planted():
		return slices.Equal(a.Faults, b.Faults)
	case a.Symptom.family() != b.Symptom.family():
		return false
	case a.Symptom == errorSymptom && a.sameError(b):
		return true
	case a.Symptom == hangSymptom && len(a.Blame) > 0 && slices.Equal(a.Blame, b.Blame):
		return true // each step takes a timeout, so a hang is rarely shrunk in full
	case a.proved() || b.proved():
		return a.Step == b.Step && a.sameInStep(b)
	}
	return a.Symptom != errorSymptom && a.sameByNeeds(b)
}

func (a *Cause) proved() bool { return a.Basis == step.Proved }

// sameError compares two errors by their message and place. A message that the
// engine has for many faults, such as that of a check on the plan, needs the conditions too.
func (a *Cause) sameError(b *Cause) bool {
	otherSteps := a.proved() && b.proved() && a.Step != b.Step
	switch {
	case !a.sameMessage(b):
		return false
	case otherSteps && !nested(a.Blame, b.Blame):
		return false // two steps can each break a plan so that one operator trips over it
	case a.sameStack(b):
		return true
	case a.hasPlace() && slices.Equal(a.Frames, b.Frames):
		return nested(a.Blame, b.Blame)
	case otherSteps:
		return false
	}
	x, y := needsOf(a), needsOf(b)
	if a.hasPlace() && b.hasPlace() {
		x, y = x.asJoins(), y.asJoins() // by the time that an operator fails, subqueries are joins
	}
	return slices.Equal(x.telling, y.telling) && (len(x.telling) > 0 || x.equal(y) || x.nested(y) && x.least(y) > 0)
}

// sameMessage compares the messages, and the innermost frames if both are known.
func (a *Cause) sameMessage(b *Cause) bool {
	return a.Message == b.Message && (len(a.Frames) == 0 || len(b.Frames) == 0 || a.Frames[0] == b.Frames[0])
}

func (a *Cause) sameStack(b *Cause) bool {
	return len(a.Frames) >= deepStack && slices.Equal(a.Frames, b.Frames)
}

// hasPlace reports whether the error names a function or a line, and not just a rule.
func (a *Cause) hasPlace() bool { return len(a.Frames) > 0 && strings.ContainsAny(a.Frames[0], ":.") }

// sameInStep compares two faults that one step is proved to make.
func (a *Cause) sameInStep(b *Cause) bool {
	x, y := needsOf(a), needsOf(b)
	// If one case needs no subquery, the other's is only its way to a join.
	if !x.has(subqueries...) || !y.has(subqueries...) {
		x, y = x.asJoins(), y.asJoins()
	}
	if !slices.Equal(x.telling, y.telling) {
		return false
	}
	if a.Symptom == errorSymptom {
		return x.least(y) > 1 && x.equal(y)
	}
	evidence := x.least(y) + len(x.telling)
	if len(a.Blame) > 1 && slices.Equal(a.Blame, b.Blame) {
		evidence++
	}
	if x.null && y.null {
		evidence++
	}
	// One common operator is too little to stand for every case that has it.
	return x.hazardous() || x.equal(y) || x.nested(y) && evidence > 1
}

// sameByNeeds compares two faults whose steps are not proved. A suspicion changes with the
// plan around the bug, so it counts where the conditions say little, and never against them.
func (a *Cause) sameByNeeds(b *Cause) bool {
	x, y := needsOf(a), needsOf(b)
	oneSuspect := a.Step == b.Step
	switch {
	case !slices.Equal(x.telling, y.telling):
		return false
	case len(x.telling) > 1, x.hazardous() && oneSuspect && a.Step != "" && x.sameStorage(y):
		return true
	case a.Symptom != b.Symptom:
		return false
	case len(x.telling) > 0:
		return x.nested(y)
	}
	sameSwitches := nested(a.Blame, b.Blame) && (len(a.Blame) == 0) == (len(b.Blame) == 0)
	return sameSwitches && (x.equal(y) && (oneSuspect || x.least(y) > 1) || x.nested(y) && oneSuspect && len(a.Blame) > 0 && x.least(y) > 1)
}

var subqueries = []string{"correlated", "exists", "in_or_any", "scalar_subquery"}

// needs is the conditions of a cause that tell bugs apart.
type needs struct {
	telling, shapes []string
	// null is set if the fault needs a NULL. That does not tell it from one that needs less.
	null bool
}

// implied lists what an optimizer sees in a construct, beside the construct itself.
var implied = map[string]string{"outer_join": "join", "distinct": "keys"}

func needsOf(c *Cause) needs {
	n := needs{telling: weighing(c.Conditions, rare), null: slices.Contains(c.Conditions, "null")}
	n.shapes = judge.Without(weighing(c.Conditions, shape), n.telling)
	for _, name := range n.shapes {
		if more := implied[name]; more != "" {
			n.shapes = append(n.shapes, more)
		}
	}
	n.shapes = sorted(n.shapes)
	return n
}

func (n needs) has(names ...string) bool {
	return len(judge.Without(names, slices.Concat(n.telling, n.shapes))) < len(names)
}

// asJoins takes each subquery for the join that an engine makes of it.
func (n needs) asJoins() needs {
	if !n.has(subqueries...) {
		return n
	}
	shapes := sorted(append(judge.Without(n.shapes, subqueries), "join"))
	return needs{judge.Without(n.telling, subqueries), shapes, n.null}
}

func (n needs) hazardous() bool { return len(weighing(n.telling, hazard)) > 0 }

func (n needs) sameStorage(m needs) bool { return n.has("parquet") == m.has("parquet") }

func (n needs) equal(m needs) bool { return slices.Equal(n.shapes, m.shapes) }

// nested reports whether one of the two faults needs all that the other does.
func (n needs) nested(m needs) bool { return n.equal(m) || n.within(m) || m.within(n) }

func (n needs) within(m needs) bool { return subset(n.shapes, m.shapes) && (m.null || !n.null) }

func (n needs) least(m needs) int { return min(len(n.shapes), len(m.shapes)) }

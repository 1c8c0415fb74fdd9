package finding

import (
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/internal/judge"
)

// A DELETE and an UPDATE pick their rows in one way, and by a join if they hold a subquery.
const (
	changeForm     = "change"
	joinChangeForm = "change by a join"
)

var (
	subqueryKinds = []string{"exists", "in_or_any", "scalar_subquery"}
	subqueries    = append([]string{"correlated"}, subqueryKinds...)
	draws         = []string{"volatile_column", "volatile_filter"}
	// combiners are the ways to bring two inputs together.
	combiners = append([]string{"join", "outer_join", "union_all"}, subqueries...)
	// triggers lie in expressions and their types, which any operator can carry to the faulty code.
	triggers = []string{
		"computed_key", "engine_type", "in_list", "null_safe", "struct", "truth_test", "variant", "volatile_column", "volatile_filter",
	}
	// forms maps the conditions that are forms of a statement.
	forms = map[string]string{"prepared": "prepared", "insert": "insert", "delete": changeForm, "update": changeForm}
	// implied lists what an optimizer sees in a construct, beside the construct itself.
	implied = map[string]string{"outer_join": "join", "distinct": "keys", "distinct_on": "aggregate"}
)

// needs is the conditions of a cause that tell bugs apart.
type needs struct {
	telling, shapes []string
	// form is that of the statement. Faults in two forms are two bugs, but one form has many.
	form string
	// null is set if the fault needs a NULL. That does not tell it from one that needs less.
	null bool
	// plain has the common expressions, and a checkpoint. They count where the fault needs little else.
	plain []string
	// clauses are those of its windows.
	clauses []string
}

func needsOf(c *Cause) needs {
	n := needs{telling: weighing(c.Conditions, rare), null: slices.Contains(c.Conditions, "null")}
	n.plain = among(c.Conditions, []string{"case", "cast", "past_compact"})
	n.shapes = judge.Without(weighing(c.Conditions, shape), n.telling)
	n.clauses = judge.Without(weighing(c.Conditions, clause), n.all())
	for name, form := range forms {
		if n.has(name) {
			n.form, n.telling = form, judge.Without(n.telling, []string{name})
		}
	}
	if n.form == changeForm && n.has(subqueries...) {
		n.form = joinChangeForm
	}
	if n.has("unnested_key") {
		n.telling = judge.Without(n.telling, []string{"unnest"}) // one construct must not count twice
	}
	for _, name := range c.Conditions {
		if more := implied[name]; more != "" {
			n.shapes = append(n.shapes, more)
		}
	}
	n.shapes = sorted(n.shapes)
	return n
}

// seenByStep returns the needs of two faults of one step, without what only leads to that step.
func seenByStep(a, b *Cause) (x, y needs) {
	x, y = needsOf(a), needsOf(b)
	both := func(name string) bool { return x.has(name) && y.has(name) }
	switch {
	case both("shared_cte"):
		// Something must bring the two reads together.
		x, y = x.without(combiners...), y.without(combiners...)
	case x.has(draws...) && y.has(draws...):
		// Keys only steer the choice of a plan that draws again.
		x, y = x.without("keys").joinKinds(), y.without("keys").joinKinds()
	case both("correlated"):
		x, y = x.joining(subqueryKinds), y.joining(subqueryKinds)
	case !x.has(combiners...) || !y.has(combiners...):
		x, y = x.subqueryTells(y), y.subqueryTells(x)
	case !x.has(subqueries...) || !y.has(subqueries...):
		// If one case needs no subquery, the other's is only its way to a join.
		x, y = x.joining(subqueries), y.joining(subqueries)
	}
	if a.Symptom == newError || a.Symptom == lostError {
		// Any expression that can fail would do, in any kind of subquery.
		x, y = x.anyFailure().joining(subqueries), y.anyFailure().joining(subqueries)
	}
	if a.proved() && b.proved() && x.equal(y) {
		x, y = x.anyDraw(), y.anyDraw()
	}
	return x, y
}

func (n needs) has(names ...string) bool {
	return len(judge.Without(names, n.all())) < len(names)
}

func (n needs) changes() bool { return n.form == changeForm || n.form == joinChangeForm }

func (n needs) all() []string { return slices.Concat(n.telling, n.shapes) }

func (n needs) without(names ...string) needs {
	n.telling, n.shapes = judge.Without(n.telling, names), judge.Without(n.shapes, names)
	return n
}

// joining takes those constructs for the join that an engine makes of them.
func (n needs) joining(names []string) needs {
	if n.has(names...) {
		n = n.without(names...)
		n.shapes = sorted(append(n.shapes, "join"))
	}
	return n
}

// subqueryTells makes a subquery telling if the other fault has one input. It is then not there to stand for a join.
func (n needs) subqueryTells(other needs) needs {
	if !other.has(combiners...) {
		n.telling, n.shapes = sorted(append(among(n.shapes, subqueries), n.telling...)), judge.Without(n.shapes, subqueries)
	}
	return n
}

// joinKinds makes outer joins and subqueries telling. Each has rules of its own for where a draw may stand.
func (n needs) joinKinds() needs {
	var kinds []string
	if n.has("outer_join") {
		kinds = append(kinds, "outer_join")
	}
	if n.has(subqueries...) {
		kinds = append(kinds, "subquery")
	}
	n = n.joining(subqueries)
	n.telling = sorted(append(kinds, n.telling...))
	return n
}

// anyDraw takes a computed column that draws for a condition that does: a step meets either in the same operator.
func (n needs) anyDraw() needs {
	if n.has("volatile_column") {
		n.telling = sorted(append(judge.Without(n.telling, []string{"volatile_column"}), "volatile_filter"))
	}
	return n
}

// anyFailure leaves out which expression fails.
func (n needs) anyFailure() needs {
	n.plain = nil
	return n.without("variant", "nan").withoutShapes(callPrefix)
}

// anyType leaves out which of the engine's own types the fault needs.
func (n needs) anyType() needs { return n.withoutShapes(typePrefix) }

// anyNesting takes a list for a struct.
func (n needs) anyNesting() needs {
	if n.has("list") {
		n.shapes = sorted(append(n.without("list").shapes, "struct"))
	}
	return n
}

// anyCall leaves out which functions the fault needs, if it needs an operator for them to stand in.
func (n needs) anyCall() needs {
	if n.relational() {
		return n.withoutShapes(callPrefix)
	}
	return n
}

func (n needs) withoutShapes(prefix string) needs {
	n.shapes = slices.DeleteFunc(slices.Clone(n.shapes), func(name string) bool { return strings.HasPrefix(name, prefix) })
	return n
}

// relational reports whether the fault needs more than a filter. If not, a NOT turns its lost rows into added ones.
func (n needs) relational() bool {
	return n.has(combiners...) || n.has("aggregate", "distinct", "window", "set_operation", "limit", "shared_cte")
}

func (n needs) hazardous() bool { return len(weighing(n.telling, hazard)) > 0 }

// sharesRare reports whether two faults have a telling condition in common. Correlation
// does not count: every fault of the step that removes it has that.
func (n needs) sharesRare(m needs) bool {
	return shared(n.without("correlated").telling, m.telling) > 0
}

// removedApart reports whether two faults need correlated subqueries of different kinds. An engine has a step to remove each kind.
func (n needs) removedApart(m needs) bool {
	twoKinds := !slices.Equal(among(n.shapes, subqueryKinds), among(m.shapes, subqueryKinds))
	return twoKinds && n.has("correlated") && m.has("correlated")
}

// otherWindow reports whether both faults need a window, and not with the same clauses.
func (n needs) otherWindow(m needs) bool {
	return n.has("window") && m.has("window") && !slices.Equal(n.clauses, m.clauses)
}

func (n needs) decisive() []string { return weighing(n.shapes, decisive) }

// agree reports whether two faults need the same decisive shapes.
func (n needs) agree(m needs) bool { return slices.Equal(n.decisive(), m.decisive()) }

// flags lists the settings that the fault needs, and that are off by default.
func (n needs) flags() []string { return judge.Without(n.shapes, n.withoutShapes(flagPrefix).shapes) }

func (n needs) equal(m needs) bool { return slices.Equal(n.shapes, m.shapes) }

// nested reports whether one of the two faults needs all the shapes that the other does.
func (n needs) nested(m needs) bool { return n.equal(m) || n.within(m) || m.within(n) }

func (n needs) within(m needs) bool { return subset(n.shapes, m.shapes) && (m.null || !n.null) }

func (n needs) least(m needs) int { return min(len(n.shapes), len(m.shapes)) }

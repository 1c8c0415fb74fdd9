package eval

import (
	"cmp"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/plan"
)

// chooser walks the tree of open decisions depth first. Each run repeats the
// decisions on the trail, and takes the first choice at any new one.
type chooser struct {
	trail []decision
	next  int
	odds  float64 // of this run's draws
	tied  bool    // some run has met a decision that is no draw
}

type decision struct{ choices, taken int }

func (c *chooser) rewind() { c.next, c.odds = 0, 1 }

// decide returns a number below choices.
func (c *chooser) decide(choices int) int {
	if choices == 1 {
		return 0
	}
	if c.next == len(c.trail) {
		c.trail = append(c.trail, decision{choices: choices})
	}
	c.next++
	return c.trail[c.next-1].taken
}

// choose takes a decision that has no odds.
func (c *chooser) choose(choices int) int {
	c.tied = c.tied || choices > 1
	return c.decide(choices)
}

// advance moves the trail to the next path, if there is one.
func (c *chooser) advance() bool {
	for ; len(c.trail) > 0; c.trail = c.trail[:len(c.trail)-1] {
		if last := &c.trail[len(c.trail)-1]; last.taken+1 < last.choices {
			last.taken++
			return true
		}
	}
	return false
}

// paths estimates the size of the tree from the current path.
func (c *chooser) paths() float64 {
	paths := 1.0
	for _, d := range c.trail {
		paths *= float64(d.choices)
	}
	return paths
}

// tellApart orders values so that two are level only if the plan cannot tell
// one from the other.
func (m *machine) tellApart(a, b plan.Value) int {
	order := plan.Compare(a, b)
	if order != 0 || a.Identical(b) || a.Kind() == plan.KindDouble && !m.used().zeroSign {
		return order
	}
	return cmp.Or(cmp.Compare(a.Unwrap().Kind(), b.Unwrap().Kind()), strings.Compare(a.String(), b.String()))
}

// classes groups entries by the values of their rows at these positions.
// Choosing among classes, and not among rows, is what keeps the tree small.
func (m *machine) classes(entries []entry, positions []int) [][]entry {
	m.spend(len(entries))
	compare := func(a, b entry) int {
		for _, i := range positions {
			if order := m.tellApart(a.row[i], b.row[i]); order != 0 {
				return order
			}
		}
		return 0
	}
	sorted := widen(&m.entries, entries, 0)
	slices.SortFunc(sorted, compare)
	var classes [][]entry
	for len(sorted) > 0 {
		n := 1
		for n < len(sorted) && compare(sorted[0], sorted[n]) == 0 {
			n++
		}
		classes, sorted = append(classes, sorted[:n]), sorted[n:]
	}
	return classes
}

// keep appends any count of the tied rows, whose columns are ids, to the output of n.
func (m *machine) keep(out []plan.Row, n plan.Node, ids []plan.ColumnID, tied []entry, count int) []plan.Row {
	if count == len(tied) {
		return appendRows(out, tied)
	}
	rest := len(tied)
	for _, class := range m.classes(tied, positions(ids, m.used().above[n])) {
		rest -= len(class)
		least, most := max(0, count-rest), min(count, len(class))
		taken := most - m.choose(most-least+1)
		out, count = appendRows(out, class[:taken]), count-taken
	}
	return out
}

// arrange puts tied entries in any order. Only the first places are open; the
// others are filled in a fixed way.
func (m *machine) arrange(tied []entry, positions []int, places int) {
	classes := m.classes(tied, positions)
	for i := range tied {
		c := 0
		if i < places {
			c = m.choose(len(classes))
		}
		if tied[i], classes[c] = classes[c][0], classes[c][1:]; len(classes[c]) == 0 {
			classes[c] = classes[0]
			classes = classes[1:]
		}
	}
}

// representative returns any of the equal values that the entries hold at position i.
func (m *machine) representative(equal []entry, i int) plan.Value {
	first := equal[0].row[i]
	if !slices.ContainsFunc(equal[1:], func(e entry) bool { return !e.row[i].Identical(first) }) {
		return first
	}
	classes := m.classes(equal, []int{i})
	return classes[m.choose(len(classes))][0].row[i]
}

// representatives returns a row that stands for equal rows. Its columns may
// come from different ones.
func (m *machine) representatives(equal []entry) plan.Row {
	if len(equal) == 1 {
		return equal[0].row
	}
	row := m.values.take(len(equal[0].row))
	for i := range row {
		row[i] = m.representative(equal, i)
	}
	return row
}

func positions(ids []plan.ColumnID, of plan.ColumnSet) []int {
	var found []int
	for i, id := range ids {
		if of.Has(id) {
			found = append(found, i)
		}
	}
	return found
}

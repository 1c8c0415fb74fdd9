package eval

import (
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// whole returns the rows sorted, with all their columns as the key.
func (m *machine) whole(cols []plan.Column, rows []plan.Row) []entry {
	collated := slices.ContainsFunc(cols, func(c plan.Column) bool { return c.Type == plan.NoCase })
	entries := m.entries.take(len(rows))
	for r, row := range rows {
		entries[r] = entry{row, row, r}
		if collated {
			entries[r].key = widen(&m.values, row, 0)
		}
		for i, v := range row {
			if decisive(v); collated {
				entries[r].key[i] = cols[i].Type.Fold(v)
			}
		}
	}
	sortEntries(entries, nil)
	return entries
}

// combine computes a set operation.
func (m *machine) combine(kind plan.SetKind, all bool, cols []plan.Column, left, right []plan.Row) []plan.Row {
	both := concat(&m.rows, left, right)
	if kind == plan.Union && all {
		return both
	}
	out := m.rows.take(len(both))[:0]
	for rest := m.whole(cols, both); len(rest) > 0; {
		var equal []entry
		equal, rest = cutPeers(rest)
		inLeft := 0
		for i := range equal {
			if equal[i].at < len(left) {
				inLeft++
			}
		}
		var row plan.Row
		open := true
		for range copies(kind, all, inLeft, len(equal)-inLeft) {
			// Each copy has a representative of its own, if there is a choice.
			if before := m.next; open {
				m.spend(len(equal))
				row = m.representatives(equal)
				open = m.next > before
			}
			out = append(out, row)
		}
	}
	return out
}

// copies says how often a row is output, given how often each input has it.
func copies(kind plan.SetKind, all bool, left, right int) int {
	if !all {
		left, right = min(left, 1), min(right, 1)
	}
	switch kind {
	case plan.Intersect:
		return min(left, right)
	case plan.Except:
		return max(0, left-right)
	}
	return 1
}

package eval

import (
	"slices"

	"github.com/planfuzz/planfuzz/internal/judge/rows"
	"github.com/planfuzz/planfuzz/plan"
)

// entry is a row with the values by which it is grouped or sorted. Sorting is
// the one tool here: equal rows are those that end up side by side.
type entry struct {
	key, row plan.Row
	// at is the row's place in the input.
	at int
}

// keyed pairs each row with its partition keys, followed by its sort keys.
func (m *machine) keyed(in relation, partition []*plan.Expr, order []plan.SortKey) []entry {
	entries := m.entries.take(len(in.rows))
	for i, row := range in.rows {
		m.bind(in.ids, row)
		entries[i] = entry{m.key(partition, order), row, i}
	}
	return entries
}

// key computes the keys of the current row, under their collations.
func (m *machine) key(partition []*plan.Expr, order []plan.SortKey) plan.Row {
	key := m.values.take(len(partition) + len(order))[:0]
	for _, e := range partition {
		key = append(key, e.Type().Fold(decisive(m.expr(e))))
	}
	for _, k := range order {
		key = append(key, k.Expr.Type().Fold(decisive(m.expr(k.Expr))))
	}
	return key
}

// sortEntries sorts by all keys. The last ones follow order.
func sortEntries(entries []entry, order []plan.SortKey) {
	slices.SortFunc(entries, func(a, b entry) int {
		plain := len(a.key) - len(order)
		if c := compareKeys(a.key[:plain], b.key[:plain]); c != 0 {
			return c
		}
		for i, k := range order {
			if c := rows.CompareBy(k, a.key[plain+i], b.key[plain+i]); c != 0 {
				return c
			}
		}
		return 0
	})
}

func compareKeys(a, b plan.Row) int { return slices.CompareFunc(a, b, plan.Compare) }

// cut splits off the leading entries that agree on their first width keys.
func cut(sorted []entry, width int) (run, rest []entry) {
	n := 1
	for n < len(sorted) && compareKeys(sorted[0].key[:width], sorted[n].key[:width]) == 0 {
		n++
	}
	return sorted[:n], sorted[n:]
}

// cutPeers splits off the leading entries that agree on all their keys.
func cutPeers(sorted []entry) (peers, rest []entry) { return cut(sorted, len(sorted[0].key)) }

func appendRows(rows []plan.Row, entries []entry) []plan.Row {
	for i := range entries {
		rows = append(rows, entries[i].row)
	}
	return rows
}

func (m *machine) sort(n *plan.Sort) relation {
	in := m.node(n.Input)
	if n == m.ordered {
		return m.slice(n, in, n.Order, 0, len(in.rows))
	}
	// The order is lost on the way up, but an engine may still fail on a key.
	for _, k := range n.Order {
		if k.Expr.Fallible() {
			for _, row := range in.rows {
				m.bind(in.ids, row)
				m.expr(k.Expr)
			}
		}
	}
	return in
}

func (m *machine) limit(n *plan.Limit) relation {
	in := m.node(n.Input)
	from := min(n.Offset, int64(len(in.rows)))
	count := int64(len(in.rows)) - from
	if n.Count != plan.NoLimit {
		count = min(count, n.Count)
	}
	return m.slice(n, in, n.Order, int(from), int(from+count))
}

// slice sorts rows, and returns those in the places from..to-1.
func (m *machine) slice(n plan.Node, in relation, order []plan.SortKey, from, to int) relation {
	rest := m.keyed(in, nil, order)
	sortEntries(rest, order)
	out := m.rows.take(to - from)[:0]
	runs := []int{}
	for start := 0; start < to; {
		var peers []entry
		peers, rest = cutPeers(rest)
		if count := min(to, start+len(peers)) - max(from, start); count > 0 {
			out = m.keep(out, n, in.ids, peers, count)
			if n == m.ordered {
				runs = append(runs, count)
			}
		}
		start += len(peers)
	}
	if n == m.ordered {
		m.runs = runs
	}
	return relation{in.ids, out}
}

func (m *machine) distinctOn(n *plan.DistinctOn) relation {
	in := m.node(n.Input)
	rest := m.keyed(in, n.On, n.Order)
	sortEntries(rest, n.Order)
	out := m.rows.take(len(rest))[:0]
	for len(rest) > 0 {
		var group []entry
		group, rest = cut(rest, len(n.On))
		first, _ := cutPeers(group)
		out = m.keep(out, n, in.ids, first, 1)
	}
	return relation{in.ids, out}
}

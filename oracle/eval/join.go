package eval

import (
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// join tests the condition on every pair, also after a semi join has its match:
// an engine may meet the pairs, and their errors, in any order.
func (m *machine) join(n *plan.Join, on *plan.Expr) relation {
	left := m.node(n.Left)
	var right relation
	var index *joinIndex
	if n.Lateral {
		right.ids = m.columns(n.Right.Columns())
	} else {
		right = m.node(n.Right)
		if index = m.indexJoin(on, left, right); index == nil {
			m.spend(len(left.rows) * len(right.rows))
		}
	}
	m.work.Joined += len(left.rows) + len(right.rows)

	partners := m.keyed(right, nil, nil)
	var matched []bool
	if n.Kind.PadsLeft() {
		matched = make([]bool, len(right.rows))
	}
	leftOnly := n.Kind.LeftOnly()
	out := m.rows.take(2*len(left.rows) + 2*len(right.rows))[:0]
	for i, row := range left.rows {
		m.bind(left.ids, row)
		if n.Lateral {
			partners = m.keyed(m.node(n.Right), nil, nil)
			m.work.Joined += len(partners)
		} else if index != nil {
			partners = index.partners(i)
			m.spend(len(partners))
		}
		found := false
		for p := range partners {
			if m.bind(right.ids, partners[p].row); !m.holds(on) {
				continue
			}
			found = true
			if matched != nil {
				matched[partners[p].at] = true
			}
			if !leftOnly {
				out = append(out, concat(&m.values, row, partners[p].row))
			}
		}
		if leftOnly && found == (n.Kind == plan.SemiJoin) {
			out = append(out, row)
		} else if !found && n.Kind.PadsRight() {
			out = append(out, m.padded(row, len(right.ids)))
		}
		m.fit(len(out))
	}
	if leftOnly {
		return relation{left.ids, out}
	}
	for i, found := range matched {
		if !found {
			out = append(out, concat(&m.values, m.values.take(len(left.ids)), right.rows[i]))
		}
	}
	return relation{concat(&m.ids, left.ids, right.ids), out}
}

// padded returns row followed by NULLs.
func (m *machine) padded(row plan.Row, nulls int) plan.Row {
	return widen(&m.values, row, nulls)[:len(row)+nulls]
}

func (m *machine) asOfJoin(n *plan.AsOfJoin) relation {
	left, right := m.node(n.Left), m.node(n.Right)
	m.work.Joined += len(left.rows) + len(right.rows)
	m.spend(len(left.rows) * len(right.rows))
	var leftKeys, rightKeys []*plan.Expr
	for _, c := range plan.Conjuncts(n.On) {
		leftKeys, rightKeys = append(leftKeys, c.Arg(0)), append(rightKeys, c.Arg(1))
	}
	// With left >= right, the nearest right row is the greatest.
	op := n.Nearest.Op()
	nearestFirst := []plan.SortKey{{Expr: n.Nearest.Arg(1), Desc: op == plan.OpGe || op == plan.OpGt}}
	sorted := m.keyed(right, rightKeys, nearestFirst)
	sortEntries(sorted, nearestFirst)

	out := m.rows.take(len(left.rows))[:0]
	last := len(leftKeys)
	for _, l := range m.keyed(left, append(leftKeys, n.Nearest.Arg(0)), nil) {
		i := slices.IndexFunc(sorted, func(r entry) bool {
			return compareKeys(l.key[:last], r.key[:last]) == 0 && compare(op, l.key[last], r.key[last]).IsTrue()
		})
		if i >= 0 && !slices.ContainsFunc(l.key, plan.Value.IsNull) {
			nearest, _ := cutPeers(sorted[i:])
			out = append(out, concat(&m.values, l.row, m.keep(nil, n, right.ids, nearest, 1)[0]))
		} else if n.Outer {
			out = append(out, m.padded(l.row, len(right.ids)))
		}
	}
	return relation{concat(&m.ids, left.ids, right.ids), out}
}

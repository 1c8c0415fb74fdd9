package eval

import (
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// rowsPerRound is what a round of recursion counts for, so that an endless one is soon given up.
const rowsPerRound = 16

type boundCTE struct {
	id   plan.CTEID
	rows []plan.Row
}

// withCTE evaluates body while the CTE has these rows.
func (m *machine) withCTE(id plan.CTEID, rows []plan.Row, body plan.Node) relation {
	m.work.Buffered += len(rows)
	m.ctes = append(m.ctes, boundCTE{id, rows})
	shared := len(m.shared)
	out := m.node(body)
	m.ctes = m.ctes[:len(m.ctes)-1]
	// The CTE may have other rows next time, so what was computed from it goes too.
	valid := slices.DeleteFunc(m.shared[shared:], func(s sharedResult) bool { return readsCTE(s.of.Query(), id) })
	m.shared = m.shared[:shared+len(valid)]
	return out
}

func readsCTE(query plan.Node, id plan.CTEID) (found bool) {
	plan.Walk(query, func(n plan.Node) {
		ref, ok := n.(*plan.CTERef)
		found = found || ok && ref.ID == id
	})
	return found
}

func (m *machine) readCTE(n *plan.CTERef) relation {
	i := slices.IndexFunc(m.ctes, func(c boundCTE) bool { return c.id == n.ID })
	if i < 0 {
		panic(undefined("a CTE outside the plan"))
	}
	return relation{m.columns(n.Cols), m.ctes[i].rows}
}

func (m *machine) recursive(n *plan.Recursive) relation {
	ids, round := m.columns(n.Cols), m.node(n.Anchor).rows
	if !readsCTE(n.Step, n.ID) {
		// In SQL this is no recursion, but a plain union.
		return relation{ids, m.combine(plan.Union, n.All, n.Cols, round, m.node(n.Step).rows)}
	}
	// Engines differ on whether the step runs after an empty anchor. It can have
	// rows of its own, from an outer join or an aggregate.
	if len(round) == 0 && len(m.withCTE(n.ID, nil, n.Step).rows) > 0 {
		panic(undefined("a recursive term that has rows after an empty anchor"))
	}
	out := m.rows.take(16)[:0]
	seen := map[string]bool{}
	for rounds := 1; ; rounds++ {
		if !n.All {
			round = m.unseen(n.Cols, round, seen)
		}
		if len(round) == 0 {
			return relation{ids, out}
		}
		out = append(out, round...)
		m.fit(max(len(out), rounds*rowsPerRound))
		round = m.withCTE(n.ID, round, n.Step).rows
	}
}

// unseen returns the distinct rows that are not in seen, and adds them to it.
func (m *machine) unseen(cols []plan.Column, rows []plan.Row, seen map[string]bool) []plan.Row {
	out := m.rows.take(len(rows))[:0]
	key := make([]byte, 0, 64)
	for rest := m.whole(cols, rows); len(rest) > 0; {
		var equal []entry
		equal, rest = cutPeers(rest)
		if key = plan.AppendKey(key[:0], equal[0].key...); !seen[string(key)] {
			seen[string(key)] = true
			out = append(out, m.representatives(equal))
		}
	}
	return out
}

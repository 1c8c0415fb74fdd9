package eval

import (
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

func (m *machine) aggregate(n *plan.Aggregate) relation {
	refuseNative(n.Aggs)
	in := m.node(n.Input)
	m.work.Aggregated += len(in.rows)
	keys := m.compute(in, n.Keys)
	ids := widen(&m.ids, keys.ids, len(n.Aggs))
	// Every expression is computed once for each row, whatever the grouping sets.
	inputs := make([][]entry, 0, 4)
	for i := range n.Aggs {
		ids = m.declare(ids, n.Aggs[i].Col.ID)
		inputs = append(inputs, m.arguments(in, &n.Aggs[i]))
	}
	out := m.rows.take(len(in.rows) + 1)[:0]
	for s := range max(1, len(n.Sets)) {
		inSet := func(key int) bool { return n.Sets == nil || slices.Contains(n.Sets[s], key) }
		rest := m.grouped(keys.rows, n.Keys, inSet)
		emptySet := len(n.Keys) == 0 || n.Sets != nil && len(n.Sets[s]) == 0
		for first := true; len(rest) > 0 || first && emptySet; first = false {
			var group []entry
			if len(rest) > 0 {
				group, rest = cutPeers(rest)
			}
			row := m.values.take(len(ids))
			for k := range n.Keys {
				if inSet(k) {
					row[k] = m.representative(group, k)
				}
			}
			for a := range n.Aggs {
				row[len(n.Keys)+a] = m.reduceGroup(n, &n.Aggs[a], inputs[a], group)
			}
			out = append(out, row)
		}
	}
	return relation{ids, out}
}

func refuseNative(calls []plan.Agg) {
	if i := slices.IndexFunc(calls, plan.Agg.Native); i >= 0 {
		name, _, _ := calls[i].Func.Native()
		panic(undefined("this call of " + name))
	}
}

// grouped sorts the rows of keys by those in one grouping set.
func (m *machine) grouped(rows []plan.Row, keys []plan.Item, inSet func(int) bool) []entry {
	m.spend(len(rows))
	entries := m.entries.take(len(rows))
	for r, row := range rows {
		key := m.values.take(len(keys))[:0]
		for k := range keys {
			if inSet(k) {
				key = append(key, keys[k].Col.Type.Fold(decisive(row[k])))
			}
		}
		entries[r] = entry{key, row, r}
	}
	sortEntries(entries, nil)
	return entries
}

// arguments returns, for each input row, the call's sort keys and a row with
// its one argument. That is NULL if FILTER rejects the row.
func (m *machine) arguments(in relation, call *plan.Agg) []entry {
	entries := m.keyed(in, nil, call.Order)
	for i := range entries {
		m.bind(in.ids, entries[i].row)
		entries[i].row = append(m.values.take(1)[:0], m.argument(call))
	}
	return entries
}

func (m *machine) argument(call *plan.Agg) plan.Value {
	v := plan.Bool(true) // count(*) counts every row
	if len(call.Args) > 0 {
		v = m.expr(call.Args[0])
	}
	if call.Filter == nil {
		return v
	}
	if keep := m.expr(call.Filter); poisoned(keep) && !v.IsNull() {
		return keep
	} else if !keep.IsTrue() {
		return plan.Null()
	}
	return v
}

func (m *machine) reduceGroup(n plan.Node, call *plan.Agg, arguments, group []entry) plan.Value {
	inputs := m.entries.take(len(group))[:0]
	for i := range group {
		if in := arguments[group[i].at]; !in.row[0].IsNull() {
			inputs = append(inputs, in)
		}
	}
	inputs = m.distinctInputs(call, inputs)
	if call.Func.Info().Ordered && len(inputs) > 1 && m.used().above[n].Has(call.Col.ID) {
		m.orderInputs(inputs, call.Order)
	}
	return m.reduce(call, inputs)
}

// distinctInputs applies the DISTINCT of a call, if it has one.
func (m *machine) distinctInputs(call *plan.Agg, inputs []entry) []entry {
	// The extremes do not change, and their representative is still to be chosen.
	if !call.Distinct || call.Func.Info().Extreme {
		return inputs
	}
	t := call.Args[0].Type()
	slices.SortFunc(inputs, func(a, b entry) int { return t.Compare(a.row[0], b.row[0]) })
	return slices.CompactFunc(inputs, func(a, b entry) bool { return t.Compare(a.row[0], b.row[0]) == 0 })
}

// orderInputs sorts the inputs of a call, with ties in any order.
func (m *machine) orderInputs(inputs []entry, order []plan.SortKey) {
	sortEntries(inputs, order)
	for len(inputs) > 0 {
		var peers []entry
		peers, inputs = cutPeers(inputs)
		m.arrange(peers, []int{0}, len(peers))
	}
}

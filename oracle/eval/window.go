package eval

import (
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// window computes one call after another. Each may order its peers differently.
func (m *machine) window(n *plan.Window) relation {
	refuseNative(n.Aggs)
	r := m.node(n.Input)
	for i := range n.Aggs {
		r = m.windowCall(n, &n.Aggs[i], r)
	}
	return r
}

// A window call works on rows that start with these values of its own, and go
// on with the input's columns.
const (
	argumentAt = iota
	defaultAt
	inputAt
)

func (m *machine) windowCall(n *plan.Window, call *plan.Agg, in relation) relation {
	rest := m.keyed(in, call.Partition, call.Order)
	for i := range rest {
		m.bind(in.ids, rest[i].row)
		own := [inputAt]plan.Value{argumentAt: m.argument(call)}
		if len(call.Args) == 3 {
			own[defaultAt] = m.expr(call.Args[2])
		}
		rest[i].row = concat(&m.values, own[:], rest[i].row)
	}
	sortEntries(rest, call.Order)
	out := m.rows.take(len(rest))[:0]
	for len(rest) > 0 {
		p := partition{call: call, frame: frameOf(call)}
		p.rows, rest = cut(rest, len(call.Partition))
		p.groups = make([]int, 1, 8)
		for unseen := p.rows; len(unseen) > 0; {
			var peers []entry
			if peers, unseen = cutPeers(unseen); len(peers) > 1 {
				m.orderPeers(n, &p, in.ids, peers)
			}
			p.groups = append(p.groups, len(p.rows)-len(unseen))
		}
		for p.at = range p.rows {
			if p.at == p.groups[p.group+1] {
				p.group++
			}
			out = append(out, append(widen(&m.values, p.rows[p.at].row[inputAt:], 1), m.windowValue(&p)))
		}
	}
	return relation{m.declare(widen(&m.ids, in.ids, 1), call.Col.ID), out}
}

// orderPeers puts peers in any order that the call can tell from the others.
func (m *machine) orderPeers(n *plan.Window, p *partition, ids []plan.ColumnID, peers []entry) {
	f := p.call.Func
	// Under this frame, all peers see the same rows.
	shared := p.frame.Unit != plan.Rows && (p.frame.Exclude == "" || p.frame.Exclude == excludeGroup)
	row := f.Info()
	picks, counts := row.Class == plan.Picking, row.Class == plan.Counting
	ordered := row.Positional() || row.Framed() && p.frame.Unit == plan.Rows
	if !ordered || !m.used().above[n].Has(p.call.Col.ID) {
		return
	}
	seen, places := []int{argumentAt}, len(peers)
	if counts || !shared {
		// A row's value now depends on its place, so it matters which row is which.
		read := m.used().above[n]
		for _, e := range plan.Exprs(n) {
			read = read.Union(e.Free())
		}
		seen = append(seen, defaultAt)
		for _, i := range positions(ids, read) {
			seen = append(seen, inputAt+i)
		}
	} else if f == plan.NthValue && !p.call.IgnoreNulls {
		places = int(min(p.call.Args[1].Value().Int(), int64(places)))
	} else if picks && !p.call.IgnoreNulls {
		places = 1
	}
	m.arrange(peers, seen, places)
	if f == plan.LastValue {
		slices.Reverse(peers)
	}
}

// windowValue computes the call for the partition's current row.
func (m *machine) windowValue(p *partition) plan.Value {
	call, size := p.call, len(p.rows)
	switch call.Func {
	case plan.RowNumber:
		return plan.Int(int64(p.at + 1))
	case plan.Rank:
		return plan.Int(int64(p.groups[p.group] + 1))
	case plan.DenseRank:
		return plan.Int(int64(p.group + 1))
	case plan.PercentRank:
		return plan.Float(float64(p.groups[p.group]) / float64(max(1, size-1)))
	case plan.CumeDist:
		return plan.Float(float64(p.groups[p.group+1]) / float64(size))
	case plan.Ntile:
		return plan.Int(int64(tile(p.at, size, literalCount(call, 0, size))))
	case plan.Lag, plan.Lead:
		return m.neighbour(p)
	}
	return m.framedValue(p)
}

// neighbour computes lag or lead.
func (m *machine) neighbour(p *partition) plan.Value {
	step, distance := 1, literalCount(p.call, 1, len(p.rows))
	if p.call.Func == plan.Lag {
		step = -1
	}
	inside := func(d int) bool { return p.at+step*d >= 0 && p.at+step*d < len(p.rows) }
	argument := func(d int) plan.Value { return p.rows[p.at+step*d].row[argumentAt] }
	for d := 1; p.call.IgnoreNulls && d <= distance && inside(d); d++ {
		m.spend(1)
		if argument(d).IsNull() {
			distance++
		}
	}
	if inside(distance) {
		return argument(distance)
	}
	return p.rows[p.at].row[defaultAt]
}

// literalCount returns argument i, or 1 if there is none, capped just above size.
func literalCount(call *plan.Agg, i, size int) int {
	if i >= len(call.Args) {
		return 1
	}
	return int(min(call.Args[i].Value().Int(), int64(size+1)))
}

// tile numbers near-equal parts from 1. The larger ones come first.
func tile(at, size, tiles int) int {
	small, larger := size/tiles, size%tiles
	if at < larger*(small+1) {
		return at/(small+1) + 1
	}
	return (at-larger)/small + 1
}

func (m *machine) framedValue(p *partition) plan.Value {
	from, to := m.bound(p, p.frame.Start, 0), m.bound(p, p.frame.End, 1)
	if p.reusable && from == p.from && to == p.to {
		return p.value
	}
	call, decisions := p.call, m.next
	picks := call.Func.Info().Class == plan.Picking
	inputs := m.entries.take(max(0, to-from))[:0]
	for i := from; i < to; i++ {
		if !p.excludes(i) && (picks && !call.IgnoreNulls || !p.rows[i].row[argumentAt].IsNull()) {
			inputs = append(inputs, entry{row: p.rows[i].row})
		}
	}
	p.value = plan.Null()
	if picks {
		m.spend(len(inputs))
		i := literalCount(call, 1, len(inputs)) - 1
		if call.Func == plan.LastValue {
			i = len(inputs) - 1
		}
		if i >= 0 && i < len(inputs) {
			p.value = inputs[i].row[argumentAt]
		}
	} else {
		inputs = m.distinctInputs(call, inputs)
		if call.Distinct && call.Func.Info().Ordered {
			m.orderInputs(inputs, nil)
		}
		p.value = m.reduce(call, inputs)
	}
	p.from, p.to, p.reusable = from, to, p.frame.Exclude == "" && m.next == decisions
	return p.value
}

package sqltext

import (
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// hoister moves expressions that cannot stand in their clause into a select
// list below it.
type hoister struct {
	p     *printer
	input plan.Node
	local plan.ColumnSet
	items []plan.Item
}

func (p *printer) hoister(input plan.Node) *hoister {
	return &hoister{p: p, input: input, local: plan.Output(input)}
}

// move returns what to write in place of e.
func (h *hoister) move(e *plan.Expr, needed bool) *plan.Expr {
	if !needed {
		return e
	}
	if h.p.ids == nil {
		h.p.ids = plan.IDsAfter(h.p.c.Query)
	}
	col := h.p.ids.Column("x", e.Type())
	h.items = append(h.items, plan.Item{Col: col, Expr: e})
	return plan.Ref(col)
}

func (h *hoister) calls(calls []plan.Agg, needed func(*plan.Expr) bool) []plan.Agg {
	mapper := plan.Mapper{Expr: func(e *plan.Expr) *plan.Expr { return h.move(e, needed(e) || h.p.namesakeAmong(calls, e)) }}
	return plan.Map(&plan.Window{Aggs: calls}, mapper).(*plan.Window).Aggs
}

// namesakeAmong reports whether e is an argument whose casts alone tell its call from another.
func (p *printer) namesakeAmong(calls []plan.Agg, e *plan.Expr) bool {
	if !p.namesOmitCasts || withoutCasts(e) == e {
		return false
	}
	for _, a := range calls {
		for _, other := range calls {
			alike := slices.EqualFunc(a.Args, other.Args, func(x, y *plan.Expr) bool { return withoutCasts(x).Equal(withoutCasts(y)) })
			differ := !slices.EqualFunc(a.Args, other.Args, (*plan.Expr).Equal)
			if a.Func == other.Func && alike && differ && slices.Contains(a.Args, e) {
				return true
			}
		}
	}
	return false
}

func withoutCasts(e *plan.Expr) *plan.Expr {
	if e.Op() == plan.OpCast || e.Op() == plan.OpTryCast {
		return withoutCasts(e.Arg(0))
	}
	return e
}

func (h *hoister) order(keys []plan.SortKey, needed func(*plan.Expr) bool) []plan.SortKey {
	keys = slices.Clone(keys)
	for i, k := range keys {
		keys[i].Expr = h.move(k.Expr, needed(k.Expr))
	}
	return keys
}

func (h *hoister) misplaced(e *plan.Expr) bool { return h.p.misplaced(e, h.local) }

// below returns the block of the input, with the moved expressions.
func (h *hoister) below() *block {
	b := h.p.lower(h.input)
	if len(h.items) == 0 {
		return b
	}
	return h.p.project(b, append(plan.Pass(h.input.Columns()...), h.items...), nil).nested()
}

// misplaced reports whether the dialect takes e in a select list or a filter only.
func (p *printer) misplaced(e *plan.Expr, local plan.ColumnSet) bool {
	return !p.anywhere && (e.Volatile() || e.HasSubquery() || !e.Free().SubsetOf(local))
}

func (p *printer) lowerAggregate(n *plan.Aggregate) *block {
	h := p.hoister(n.Input)
	group := *n
	group.Keys = slices.Clone(n.Keys)
	for i, k := range n.Keys {
		group.Keys[i].Expr = h.move(k.Expr, !writableKey(n, i, h.local))
	}
	group.Aggs = h.calls(n.Aggs, func(e *plan.Expr) bool {
		// SQL gives a call that reads only outer columns to the outer query.
		outer := !e.Free().SubsetOf(h.local) && (!e.Free().Intersects(h.local) || e.HasSubquery())
		return outer || h.misplaced(e)
	})
	b := h.below().upTo(atWhere)
	b.stage, b.group, b.out = atGroup, &group, n.Columns()
	for _, k := range group.Keys {
		b.define(def{id: k.Col.ID, kind: groupKey, expr: k.Expr})
	}
	for i := range group.Aggs {
		b.define(def{id: group.Aggs[i].Col.ID, kind: aggregateCall, call: &group.Aggs[i]})
	}
	if len(b.out) == 0 {
		b.stage = closed
	}
	return b
}

// writableKey reports whether a key can be written both in GROUP BY and in the
// select list. Engines pair the two by their text, so under grouping sets, where
// a wrong pairing shows, each key must be a column of its own.
func writableKey(n *plan.Aggregate, i int, local plan.ColumnSet) bool {
	e := n.Keys[i].Expr
	if e.Free().Empty() || !e.Free().SubsetOf(local) || e.Volatile() || e.HasSubquery() {
		return false
	}
	if slices.ContainsFunc(n.Keys[:i], func(k plan.Item) bool { return k.Expr.Equal(e) }) {
		return false
	}
	return n.Sets == nil || e.Op() == plan.OpColumn
}

// needsAggregateItem reports whether only a call in b's select list, outside any window, tells the engine that it aggregates.
func (p *printer) needsAggregateItem(b *block) bool {
	return p.aggregatesByItems && b.group != nil && len(b.group.Keys) == 0
}

func (p *printer) lowerWindow(n *plan.Window) *block {
	h := p.hoister(n.Input)
	// Engines share the keys of windows that are written alike, and copy the key of a RANGE frame.
	calls := h.calls(n.Aggs, func(e *plan.Expr) bool { return e.Volatile() || h.misplaced(e) })
	exprs := callExprs(calls...)
	b := h.below().upTo(atHaving, exprs...)
	computedFilter := slices.ContainsFunc(calls, func(a plan.Agg) bool { return p.plainFilters && b.computes(a.Filter) })
	if p.needsAggregateItem(b) || computedFilter {
		b = b.nested()
	}
	b.read(exprs...)
	b.stage, b.out = atWindow, n.Columns()
	for i := range calls {
		b.define(def{id: calls[i].Col.ID, kind: windowCall, call: &calls[i]})
	}
	return b
}

func (p *printer) lowerDistinctOn(n *plan.DistinctOn) *block {
	h := p.hoister(n.Input)
	needed := func(e *plan.Expr) bool { return e.Volatile() || e.HasSubquery() || h.misplaced(e) }
	var on []*plan.Expr
	var order []plan.SortKey
	for _, e := range n.On {
		e = h.move(e, needed(e))
		on = append(on, e)
		if !p.anywhere && len(n.Order) > 0 {
			order = append(order, plan.SortKey{Expr: e})
		}
	}
	for _, k := range h.order(n.Order, needed) {
		if p.anywhere || !slices.ContainsFunc(on, k.Expr.Equal) {
			order = append(order, k)
		}
	}
	b := h.below().upTo(atWhere)
	b.stage, b.distinctOn, b.order, b.out = closed, on, order, n.Columns()
	return b
}

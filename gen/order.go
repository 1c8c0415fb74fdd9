package gen

import (
	"slices"

	"github.com/planfuzz/planfuzz/internal/engines/trait"
	"github.com/planfuzz/planfuzz/plan"
)

func (b *builder) sortKey(e *plan.Expr) plan.SortKey {
	return plan.SortKey{Expr: e, Desc: b.chance(40), NullsFirst: b.chance(35)}
}

// order returns from one to about n sort keys.
func (b *builder) order(s scope, n int) []plan.SortKey {
	if b.chance(50) && !b.aim.closeUp {
		s.hot = s.cols[len(s.cols)-1:] // an aggregate's or a window's result comes last
	}
	keys := b.keys(s, n)
	if len(keys) == 0 {
		keys = append(keys, b.leaf(s))
	}
	order := make([]plan.SortKey, len(keys))
	for i, e := range keys {
		order[i] = b.sortKey(e)
	}
	return order
}

// total extends an order by the remaining columns, so that only equal rows tie.
func (b *builder) total(order []plan.SortKey, cols []plan.Column) []plan.SortKey {
	order = slices.Clip(order)
	for _, c := range sample(b.choices, cols, len(cols)) {
		if isComparable(c) && !slices.ContainsFunc(order, func(k plan.SortKey) bool { return k.Expr.Column().ID == c.ID }) {
			order = append(order, plan.SortKey{Expr: plan.Ref(c)})
		}
	}
	return order
}

func (b *builder) sort(in rel) rel {
	return in.under(&plan.Sort{Input: in.node, Order: b.order(in.own(), 2)})
}

func (b *builder) limit(in rel) rel {
	if !b.on("limit") {
		return in
	}
	count, offset := b.bounds(in)
	return b.top(in, count, offset)
}

// bounds returns how many rows of in a limit keeps and skips.
func (b *builder) bounds(in rel) (count, offset int64) {
	count = oneOf[int64](b.choices, 1, 1, 1, 2, 2, 2, 3, 3, 5, 100)
	if count >= int64(in.rows) && b.chance(70) { // a limit that cuts nothing proves little
		count = 1
	}
	if b.may(withOffset) || b.readLarge && b.may(largeOffset) {
		offset = oneOf[int64](b.choices, 1, 1, 1, 2)
		if b.chance(30) {
			count = plan.NoLimit
		}
	}
	if b.widely(30) {
		count, offset = int64(b.between(1, 6)), offset*int64(b.between(1, 2))
	}
	if b.chance(2) {
		count = 0
	}
	if b.readLarge && b.chance(30) {
		count = int64(b.db.large.Repeat + b.between(-1, 1))
	}
	if b.readLarge && offset > 0 && b.g.has(trait.RowGroups) && b.chance(50) { // whole row groups can be skipped
		count, offset = 2, int64(b.between(1, 2)*b.db.large.Repeat+b.between(-1, 1))
	}
	return count, offset
}

func (b *builder) top(in rel, count, offset int64) rel {
	n := &plan.Limit{Count: count, Offset: offset}
	by := oneOf(b.choices, in.scope, in.sharp())
	j, joined := in.node.(*plan.Join)
	if joined && !j.Kind.LeftOnly() && b.chance(65) { // keys from one side let a limit move there
		in.hot = oneOf(b.choices, j.Left, j.Left, j.Right).Columns()
		by = in.sharp()
	}
	switch {
	case !b.on("sort"):
	case !b.mayOpen(75):
		in = b.narrow(in, 4)
		n.Order = b.total(b.order(in.own(), 1), in.cols)
	case !b.chance(25):
		n.Order = b.order(by.own(), oneOf(b.choices, 1, 1, 2))
		if joined && b.chance(40) { // padded rows come first
			n.Order[0].NullsFirst = true
		}
		if b.chance(25) { // a key from elsewhere breaks the ties
			n.Order = append(n.Order, b.order(scope{cols: in.cols}.own(), 1)...)
		}
	}
	n.Input = in.node
	if count >= 0 && !b.readLarge {
		in.rows = min(in.rows, int(count))
	}
	return in.under(n)
}

func (b *builder) distinctOn(in rel) rel {
	open := b.mayOpen(60)
	if !open {
		in = b.narrow(in, 4)
	}
	n := &plan.DistinctOn{Input: in.node, On: b.keys(in.own(), oneOf(b.choices, 1, 1, 2))}
	if len(n.On) == 0 {
		return in
	}
	if !open || b.chance(80) {
		n.Order = b.order(in.own(), 1)
	}
	if !open {
		n.Order = b.total(n.Order, in.cols)
	}
	return in.under(n)
}

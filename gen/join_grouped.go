package gen

import (
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// groupedJoin joins a relation to the groups of another, mostly on their keys.
func (b *builder) groupedJoin(size int) rel {
	left := b.keyed(size / 2)
	var input rel
	if b.chance(20) && b.mayRepeat() { // rows meet the totals of their own groups
		input = b.twin(left)
	} else {
		input = b.relation(size / 3)
	}
	if c, ok := pickIf(b.choices, input.cols, func(c plan.Column) bool { return c.Type == left.sharp().cols[0].Type }); ok {
		input.hot = []plan.Column{c}
	}
	right := b.group(input, oneOf(b.choices, 1, 1, 1, 2))
	if b.may(distinctSide) {
		right = b.distinct(input)
	}
	if b.chance(45) {
		right = b.disturbed(right)
	}
	b.onKeys = b.chance(80)
	defer func() { b.onKeys = false }()
	kind := plan.InnerJoin
	if b.may(outerToGroups) {
		kind = plan.LeftJoin
	} else if !b.on("inner_join") {
		return right
	}
	var out rel
	if b.chance(25) {
		out = b.join(kind, right, left, false)
	} else {
		out = b.join(kind, left, right, false)
	}
	kept := right
	if kind == plan.LeftJoin {
		kept = left
	}
	if len(out.cols) == len(left.cols)+len(right.cols) && b.chance(45) {
		return projected(out, plan.Pass(kept.cols...))
	}
	return out
}

// disturbed puts an operator on groups that may spoil what is known of their keys.
func (b *builder) disturbed(groups rel) rel {
	keys := groups.hot
	groups.hot = groups.cols[len(groups.cols)-1:]
	var r rel
	switch {
	case b.may(unnestedGroups): // the keys are no longer unique
		r = b.unnest(groups)
	case b.may(limitedGroups):
		r = b.limit(groups)
	default:
		r = b.filter(groups)
	}
	r.hot = slices.DeleteFunc(slices.Clone(keys), func(c plan.Column) bool { return !slices.Contains(r.cols, c) })
	return r
}

// keyed returns a relation that is mostly a table with a key, which a join may have spoilt.
func (b *builder) keyed(size int) rel {
	t, ok := pickIf(b.choices, b.db.tables, func(t *plan.Table) bool { return len(t.Keys) > 0 })
	if !ok || b.chance(15) {
		return b.relation(size)
	}
	r := b.scanOf(t)
	if b.may(joinedGroups) {
		joined := b.join(plan.InnerJoin, r, b.source(), false)
		if slices.Contains(joined.cols, r.cols[0]) {
			joined.hot = r.hot
			return joined
		}
	}
	return r
}

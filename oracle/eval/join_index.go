package eval

import (
	"slices"
	"sort"

	"github.com/planfuzz/planfuzz/plan"
)

// joinIndex spares a large join the pairs that fail one of its equalities. The
// whole condition is still tested on the others.
type joinIndex struct {
	left  []entry // in the input's order
	right []entry // sorted
}

// fewPairs is the size of join up to which an index does not pay.
const fewPairs = 256

// indexJoin returns nil if every pair must be tested: skipping one must not
// hide an error or a draw.
func (m *machine) indexJoin(on *plan.Expr, left, right relation) *joinIndex {
	if on == nil || len(left.rows)*len(right.rows) <= fewPairs || on.Volatile() {
		return nil
	}
	inLeft, inRight := setOf(left.ids), setOf(right.ids)
	var leftKeys, rightKeys []*plan.Expr
	for _, c := range plan.Conjuncts(on) {
		if c.Op() == plan.OpEq && !c.HasSubquery() {
			a, b := c.Arg(0), c.Arg(1)
			if a.Free().Intersects(inRight) {
				a, b = b, a
			}
			if !a.Free().Intersects(inRight) && !b.Free().Intersects(inLeft) {
				leftKeys, rightKeys = append(leftKeys, a), append(rightKeys, b)
				continue
			}
		}
		if c.Fallible() {
			return nil
		}
	}
	if len(leftKeys) == 0 {
		return nil
	}
	index := &joinIndex{m.joinKeys(left, leftKeys), m.joinKeys(right, rightKeys)}
	if m.err != nil {
		return nil
	}
	sortEntries(index.right, nil)
	return index
}

func (m *machine) joinKeys(in relation, keys []*plan.Expr) []entry {
	entries := m.keyed(in, nil, nil)
	for i := range entries {
		m.bind(in.ids, entries[i].row)
		entries[i].key = m.values.take(len(keys))
		for k, e := range keys {
			entries[i].key[k] = e.Type().Fold(m.expr(e))
		}
	}
	return entries
}

// partners returns the right rows whose keys equal those of left row i.
func (x *joinIndex) partners(i int) []entry {
	key := x.left[i].key
	if slices.ContainsFunc(key, plan.Value.IsNull) {
		return nil
	}
	from := sort.Search(len(x.right), func(r int) bool { return compareKeys(x.right[r].key, key) >= 0 })
	to := sort.Search(len(x.right), func(r int) bool { return compareKeys(x.right[r].key, key) > 0 })
	return x.right[from:to]
}

func setOf(ids []plan.ColumnID) plan.ColumnSet {
	var set plan.ColumnSet
	for _, id := range ids {
		set = set.With(id)
	}
	return set
}

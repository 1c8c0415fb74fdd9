package plan

import (
	"iter"
	"math/bits"
)

// ColumnID identifies a column within one plan. Ids are small and positive.
type ColumnID int32

// Column is an output of an operator.
type Column struct {
	ID   ColumnID `json:"id"`
	Name string   `json:"name"`
	Type Type     `json:"type"`
}

// ColumnSet is an immutable set of column ids. The zero value is empty.
type ColumnSet struct {
	low, mid uint64
	high     *[]uint64 // ids from 128; nil when there are none
}

// SetOf returns the ids of the columns.
func SetOf(cols ...Column) ColumnSet {
	var s ColumnSet
	for i := range cols {
		s = s.With(cols[i].ID)
	}
	return s
}

// With returns the set with id added.
func (s ColumnSet) With(id ColumnID) ColumnSet {
	switch bit := uint64(1) << (uint(id) % 64); {
	case id < 64:
		s.low |= bit
	case id < 128:
		s.mid |= bit
	default:
		words := make([]uint64, id/64-1)
		words[len(words)-1] = bit
		return s.Union(ColumnSet{high: &words})
	}
	return s
}

// Has reports whether id is in the set.
func (s ColumnSet) Has(id ColumnID) bool { return s.word(int(id/64))>>(uint(id)%64)&1 == 1 }

// Empty reports whether the set has no ids.
func (s ColumnSet) Empty() bool { return s.low|s.mid == 0 && s.high == nil }

// Union returns the ids in either set.
func (s ColumnSet) Union(t ColumnSet) ColumnSet {
	if s.high == nil && t.high == nil {
		return ColumnSet{low: s.low | t.low, mid: s.mid | t.mid}
	}
	return s.combine(t, func(a, b uint64) uint64 { return a | b })
}

// Minus returns the ids of s that are not in t.
func (s ColumnSet) Minus(t ColumnSet) ColumnSet {
	if s.high == nil {
		return ColumnSet{low: s.low &^ t.low, mid: s.mid &^ t.mid}
	}
	return s.combine(t, func(a, b uint64) uint64 { return a &^ b })
}

// Intersect returns the ids in both sets.
func (s ColumnSet) Intersect(t ColumnSet) ColumnSet { return s.Minus(s.Minus(t)) }

// Intersects reports whether the sets share an id.
func (s ColumnSet) Intersects(t ColumnSet) bool { return !s.Intersect(t).Empty() }

// SubsetOf reports whether every id of s is in t.
func (s ColumnSet) SubsetOf(t ColumnSet) bool { return s.Minus(t).Empty() }

// All yields the ids in ascending order.
func (s ColumnSet) All() iter.Seq[ColumnID] {
	return func(yield func(ColumnID) bool) {
		for i := range s.words() {
			for w := s.word(i); w != 0; w &= w - 1 {
				if !yield(ColumnID(i*64 + bits.TrailingZeros64(w))) {
					return
				}
			}
		}
	}
}

func (s ColumnSet) words() int {
	if s.high == nil {
		return 2
	}
	return 2 + len(*s.high)
}

func (s ColumnSet) word(i int) uint64 {
	switch {
	case i <= 0:
		return s.low
	case i == 1:
		return s.mid
	case i < s.words():
		return (*s.high)[i-2]
	}
	return 0
}

func (s ColumnSet) combine(t ColumnSet, op func(a, b uint64) uint64) ColumnSet {
	out := ColumnSet{low: op(s.low, t.low), mid: op(s.mid, t.mid)}
	high := make([]uint64, max(s.words(), t.words())-2)
	for i := range high {
		if high[i] = op(s.word(i+2), t.word(i+2)); high[i] != 0 {
			out.high = &high
		}
	}
	return out
}

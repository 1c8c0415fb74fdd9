// Package rows compares answers: as bags, as lists, and as runs of tied rows.
package rows

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/planfuzz/planfuzz/plan"
)

const (
	// rounding is the relative difference up to which two floats count as one value.
	rounding = 1e-9
	// maxNeighbours bounds the search for a row's partner among rows sorted by their floats.
	maxNeighbours = 200
)

// Tolerance says which values stand for each other in an answer.
type Tolerance struct {
	// Floats lets floats differ in their last digits.
	Floats bool
	// NearZero lets them differ by [rounding] outright, as sums that cancel do.
	NearZero bool
	// Folded ignores case and accents, as collations do.
	Folded bool
}

// Exact is the tolerance under which each value stands only for itself.
func Exact() Tolerance { return Tolerance{} }

// shape is a row as a key for all but its inexact floats, and those.
type shape struct {
	key    string
	floats []float64
	at     int
}

func (tol Tolerance) shapes(rows []plan.Row) []shape {
	out := make([]shape, len(rows))
	var key []byte
	for i, row := range rows {
		key, out[i].floats = tol.split(key[:0], nil, row)
		out[i].key, out[i].at = string(key), i
	}
	slices.SortFunc(out, func(a, b shape) int {
		return cmp.Or(strings.Compare(a.key, b.key), slices.Compare(a.floats, b.floats))
	})
	return out
}

func (tol Tolerance) split(key []byte, floats []float64, values []plan.Value) ([]byte, []float64) {
	if tol == Exact() {
		return plan.AppendKey(key, values...), floats
	}
	for _, v := range values {
		kind := v.Kind()
		switch {
		case tol.Floats && kind == plan.KindDouble && !math.IsNaN(v.Float()) && !math.IsInf(v.Float(), 0):
			key, floats = append(key, 0xfe), append(floats, v.Float())
		case kind == plan.KindStruct, kind == plan.KindList, kind == plan.KindVariant:
			key, floats = tol.split(append(key, byte(kind)), floats, v.Items())
			key = append(key, 0xff)
		case kind == plan.KindText && tol.Folded:
			key = plan.AppendKey(key, plan.Text(strings.Map(fold, norm.NFD.String(v.Text()))))
		default:
			key = plan.AppendKey(key, v)
		}
	}
	return key, floats
}

func fold(r rune) rune {
	if unicode.Is(unicode.Mn, r) {
		return -1
	}
	return unicode.ToLower(r)
}

func (tol Tolerance) near(x, y float64) bool {
	gap := math.Abs(x - y)
	return gap <= rounding*max(math.Abs(x), math.Abs(y)) || tol.NearZero && gap <= rounding
}

// before reports whether a sorts before b, and is too far from it to be its partner.
func (tol Tolerance) before(a, b shape) bool {
	if a.key != b.key || len(b.floats) == 0 {
		return a.key < b.key
	}
	return a.floats[0] < b.floats[0] && !tol.near(a.floats[0], b.floats[0])
}

// pair gives each row a partner of its own in pool, and returns their positions: -1 for a row with none.
func (tol Tolerance) pair(rows, pool []plan.Row) []int {
	partners, free := slices.Repeat([]int{-1}, len(rows)), tol.shapes(pool)
	for _, s := range tol.shapes(rows) {
		for len(free) > 0 && tol.before(free[0], s) {
			free = free[1:]
		}
		for i := 0; i < len(free) && free[i].key == s.key; i++ {
			if i >= maxNeighbours && !tol.near(free[i].floats[0], s.floats[0]) {
				break
			}
			if slices.EqualFunc(free[i].floats, s.floats, tol.near) {
				partners[s.at] = free[i].at
				copy(free[1:i+1], free[:i])
				free = free[1:]
				break
			}
		}
	}
	return partners
}

// Strays counts the rows that pool does not have.
func (tol Tolerance) Strays(rows, pool []plan.Row) (n int) {
	// Answers often agree in their order too, which needs no sorting.
	for len(rows) > 0 && len(pool) > 0 && slices.EqualFunc(rows[0], pool[0], plan.Value.Identical) {
		rows, pool = rows[1:], pool[1:]
	}
	if len(rows) == 0 {
		return 0
	}
	for _, partner := range tol.pair(rows, pool) {
		if partner < 0 {
			n++
		}
	}
	return n
}

// SameBag reports whether two answers have the same rows, in any order.
func (tol Tolerance) SameBag(a, b []plan.Row) bool { return len(a) == len(b) && tol.Strays(a, b) == 0 }

// SameList reports whether two answers have the same rows in the same order.
func (tol Tolerance) SameList(a, b []plan.Row) bool {
	return slices.EqualFunc(a, b, func(x, y plan.Row) bool {
		keyX, floatsX := tol.split(nil, nil, x)
		keyY, floatsY := tol.split(nil, nil, y)
		return slices.Equal(keyX, keyY) && slices.EqualFunc(floatsX, floatsY, tol.near)
	})
}

package script

import (
	"cmp"
	"fmt"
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

// tolerance says which values stand for each other in an answer.
type tolerance struct {
	// nearZero lets floats differ by [rounding] outright, as sums that cancel do.
	nearZero bool
	// folded ignores case and accents, as collations do.
	folded bool
}

// shape is a row as a key for all but its floats, and those.
type shape struct {
	key    string
	floats []float64
	at     int
}

func (tol tolerance) shapes(rows []plan.Row) []shape {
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

func (tol tolerance) split(key []byte, floats []float64, values []plan.Value) ([]byte, []float64) {
	for _, v := range values {
		switch kind := v.Kind(); {
		case kind == plan.KindDouble && !math.IsNaN(v.Float()) && !math.IsInf(v.Float(), 0):
			key, floats = append(key, 0xfe), append(floats, v.Float())
		case kind == plan.KindStruct, kind == plan.KindList, kind == plan.KindVariant:
			key, floats = tol.split(append(key, byte(kind)), floats, v.Items())
			key = append(key, 0xff)
		case kind == plan.KindText && tol.folded:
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

func (tol tolerance) near(x, y float64) bool {
	return math.Abs(x-y) <= rounding*max(math.Abs(x), math.Abs(y)) || tol.nearZero && math.Abs(x-y) <= rounding
}

// pair gives each row a partner of its own in pool, and returns their positions: -1 for a row with none.
func (tol tolerance) pair(rows, pool []plan.Row) []int {
	partners, free := slices.Repeat([]int{-1}, len(rows)), tol.shapes(pool)
	for _, s := range tol.shapes(rows) {
		for len(free) > 0 && (free[0].key < s.key ||
			free[0].key == s.key && len(s.floats) > 0 && free[0].floats[0] < s.floats[0] && !tol.near(free[0].floats[0], s.floats[0])) {
			free = free[1:]
		}
		for i := 0; i < len(free) && free[i].key == s.key && (i < maxNeighbours || tol.near(free[i].floats[0], s.floats[0])); i++ {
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

// strays counts the rows that pool does not have.
func (tol tolerance) strays(rows, pool []plan.Row) (n int) {
	for _, partner := range tol.pair(rows, pool) {
		if partner < 0 {
			n++
		}
	}
	return n
}

func (tol tolerance) sameBag(a, b []plan.Row) bool { return len(a) == len(b) && tol.strays(a, b) == 0 }

func (tol tolerance) sameList(a, b []plan.Row) bool {
	return slices.EqualFunc(a, b, func(x, y plan.Row) bool {
		keyX, floatsX := tol.split(nil, nil, x)
		keyY, floatsY := tol.split(nil, nil, y)
		return slices.Equal(keyX, keyY) && slices.EqualFunc(floatsX, floatsY, tol.near)
	})
}

// difference says how an answer departs from the expected one.
func (tol tolerance) difference(actual, expected []plan.Row) string {
	extra := tol.strays(actual, expected)
	var parts []string
	for i, n := range []int{len(expected) - len(actual) + extra, extra} {
		if word := []string{"missing", "extra"}[i]; n == 1 {
			parts = append(parts, "1 row is "+word)
		} else if n > 1 {
			parts = append(parts, fmt.Sprintf("%d rows are %s", n, word))
		}
	}
	return cmp.Or(strings.Join(parts, " and "), "the rows are in the wrong order")
}

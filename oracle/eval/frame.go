package eval

import (
	"errors"
	"math"
	"sort"

	"github.com/planfuzz/planfuzz/internal/judge/rows"
	"github.com/planfuzz/planfuzz/plan"
)

const (
	excludeRow   = "CURRENT ROW"
	excludeGroup = "GROUP"
	excludeTies  = "TIES"
)

const (
	secondsPerDay = 86400
	maxDays       = 1 << 20
)

var errFrameOverflow = errors.New("overflow in the bound of a RANGE frame")

// partition is the sorted rows of one window partition, and a place in them.
type partition struct {
	call  *plan.Agg
	frame plan.Frame
	rows  []entry
	// groups holds where each group of peers starts, and then len(rows).
	groups    []int
	at, group int

	// The last frame and its value, which the next row often shares.
	from, to int
	value    plan.Value
	reusable bool
}

func frameOf(call *plan.Agg) plan.Frame {
	if call.Frame == nil {
		return plan.Frame{Unit: plan.Range, Start: -plan.Unbounded}
	}
	f := *call.Frame
	if f.Start == -plan.Unbounded && f.End == plan.Unbounded {
		f.Unit = plan.Range // the whole partition, in any order
	}
	return f
}

func (p *partition) excludes(i int) bool {
	peer := i >= p.groups[p.group] && i < p.groups[p.group+1]
	switch p.frame.Exclude {
	case excludeRow:
		return i == p.at
	case excludeGroup:
		return peer
	case excludeTies:
		return peer && i != p.at
	}
	return false
}

// bound returns the first row at an offset from the current one if past is 0,
// and the first row after those at the offset if past is 1.
func (m *machine) bound(p *partition, offset int64, past int) int {
	clamp := func(from, size int) int { return int(max(0, min(int64(from+past)+offset, int64(size)))) }
	switch {
	case p.frame.Unit == plan.Rows:
		return clamp(p.at, len(p.rows))
	case p.frame.Unit == plan.Groups || offset == 0 || max(offset, -offset) == plan.Unbounded:
		return p.groups[clamp(p.group, len(p.groups)-1)]
	}
	order, keyAt := p.call.Order[0], len(p.call.Partition)
	if order.Desc {
		offset = -offset
	}
	target := m.shift(p.rows[p.at].key[keyAt], offset, order.Expr.Type())
	return sort.Search(len(p.rows), func(i int) bool { return rows.CompareBy(order, p.rows[i].key[keyAt], target) >= past })
}

// shift adds an offset to a number of type t, or that many days to a moment. NULL stays NULL, so that its
// frame is bounded by its peers.
func (m *machine) shift(v plan.Value, offset int64, t plan.Type) plan.Value {
	switch v.Kind() {
	case plan.KindNull:
		return v
	case plan.KindDouble:
		return plan.Float(v.Float() + float64(offset))
	case plan.KindDate:
		return plan.Days(v.Time().Unix()/secondsPerDay + offset)
	case plan.KindTimestamp:
		if max(offset, -offset) > maxDays {
			panic(undefined("a RANGE frame beyond 64 bits"))
		}
		return plan.Micros(v.Time().UnixMicro() + offset*secondsPerDay*1e6)
	}
	step := float64(offset) * math.Pow10(v.Scale())
	n := v.Int() + int64(step)
	if math.Abs(step) > 1<<53 || (n > v.Int()) != (step > 0) {
		panic(undefined("a RANGE frame beyond 64 bits"))
	}
	shifted := plan.Int(n)
	if v.Kind() == plan.KindDecimal {
		shifted = plan.Decimal(n, v.Scale())
	}
	if !t.Holds(shifted) {
		m.poison(errFrameOverflow) // an engine may compute the bound in the key's type
	}
	return shifted
}

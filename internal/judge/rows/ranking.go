package rows

import (
	"fmt"
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// Ranking is sorted rows, in runs of ties, from which a query returns a stretch.
type Ranking struct {
	Tolerance
	Rows []plan.Row
	// Runs holds the length of each run of ties.
	Runs []int
	// The query returns Count rows, after Offset others.
	Offset, Count int
}

// Allows reports whether each run of ties has the rows that the answer has in its place.
func (r *Ranking) Allows(answer []plan.Row) bool {
	start, last := 0, r.Offset+len(answer)
	if len(answer) != r.Count || last > len(r.Rows) {
		return false
	}
	for _, n := range r.Runs {
		from, to := max(start, r.Offset), min(start+n, last)
		if from < to && r.Strays(answer[from-r.Offset:to-r.Offset], r.Rows[start:start+n]) > 0 {
			return false
		}
		start += n
	}
	return true
}

// HasTies reports whether any run has several rows.
func (r *Ranking) HasTies() bool { return len(r.Runs) < len(r.Rows) }

// Fixed reports whether the stretch cuts through no run of ties.
func (r *Ranking) Fixed() bool {
	ends := []int{0}
	for i, n := range r.Runs {
		ends = append(ends, ends[i]+n)
	}
	return slices.Contains(ends, r.Offset) && slices.Contains(ends, r.Offset+r.Count)
}

// RunsBy cuts rows into runs that tie under an order. It returns nil if they are not sorted by it.
func RunsBy(sorted []plan.Row, compare func(a, b plan.Row) int) (runs []int) {
	for i, row := range sorted {
		order := -1
		if i > 0 {
			order = compare(sorted[i-1], row)
		}
		if order > 0 {
			return nil
		}
		if order < 0 {
			runs = append(runs, 0)
		}
		runs[len(runs)-1]++
	}
	return runs
}

// RunsBetween finds the runs where the order itself is not known, from two sorts that break its
// ties in opposite ways: a run ends where both have passed the same rows. It returns nil if the
// two hold different rows.
func (tol Tolerance) RunsBetween(up, down []plan.Row) (runs []int) {
	partners := tol.pair(down, up)
	if len(up) != len(down) || slices.Contains(partners, -1) {
		return nil
	}
	balance := map[string]int{}
	add := func(row plan.Row, n int) {
		key, floats := tol.split(nil, nil, row)
		if len(floats) > 0 {
			key = fmt.Appendf(key, "%.8g", floats)
		}
		balance[string(key)] += n
		if balance[string(key)] == 0 {
			delete(balance, string(key))
		}
	}
	start := 0
	for i := range up {
		add(up[i], 1)
		add(up[partners[i]], -1)
		if len(balance) == 0 {
			runs, start = append(runs, i+1-start), i+1
		}
	}
	return runs
}

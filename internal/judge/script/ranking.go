package script

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/internal/sqlread/outline"
	"github.com/planfuzz/planfuzz/plan"
)

// ranking is the rows from which a query's LIMIT chooses, in runs of ties.
type ranking struct {
	tolerance
	rows []plan.Row
	// ends holds the position after each run.
	ends []int
	// The query returns count rows, after offset others.
	offset, count int
}

// rank lists the ties of q, one of whose answers is given, or returns nil. It
// sorts twice, breaking ties by every column upwards and then downwards: a run
// ends where both have passed the same rows. So the engine itself says which
// keys are equal, whatever their collation, and though they are not selected.
func (t *trial) rank(ctx context.Context, q *outline.Query, answer []plan.Row, asCase func(sql string) *plan.Case) *ranking {
	offset, ok := t.offset(ctx, q)
	if !ok || len(answer) == 0 || len(q.Body) == 0 {
		return nil
	}
	order := q.Tail.Clause("ORDER")
	unlimited := q.All[:len(q.All)-len(q.Limits())].String()
	sorted := func(direction, limit string) ([]plan.Row, bool) {
		keys := make([]string, len(answer[0]))
		for i := range keys {
			keys[i] = fmt.Sprint(i+1, direction)
		}
		sql := unlimited
		if len(order.Body) == 0 {
			sql += " ORDER BY " + strings.Join(keys, ", ")
		} else if !order.Body[0].Is("ALL") {
			sql += ", " + strings.Join(keys, ", ")
		}
		rows, failure := t.reference.recall(ctx, asCase(sql+limit))
		return rows, failure == nil
	}
	// Where there are too many rows to fetch, the first ones may tell.
	for _, limit := range []string{"", fmt.Sprint(" LIMIT ", offset+len(answer))} {
		if up, ok := sorted(" ASC NULLS FIRST", limit); ok {
			if down, ok := sorted(" DESC NULLS LAST", limit); ok {
				return t.runsOf(up, down, offset, len(answer))
			}
		}
	}
	return nil
}

func (t *trial) offset(ctx context.Context, q *outline.Query) (int, bool) {
	skipped := q.Tail.Clause("OFFSET").Body.Before("ROW", "ROWS")
	if parts := q.Tail.Clause("LIMIT").Body.Split(","); len(parts) == 2 {
		skipped = parts[0]
	}
	if len(skipped) == 0 {
		return 0, true
	}
	rows, failure := t.reference.recall(ctx, withSQL(t.c, "SELECT CAST("+skipped.String()+" AS BIGINT)"))
	if failure != nil || len(rows) != 1 {
		return 0, false
	}
	return int(max(0, rows[0][0].Int())), true
}

func (tol tolerance) runsOf(up, down []plan.Row, offset, count int) *ranking {
	partners := tol.pair(down, up)
	if len(up) != len(down) || slices.Contains(partners, -1) {
		return nil
	}
	r, balance := &ranking{tolerance: tol, rows: up, offset: offset, count: count}, map[string]int{}
	add := func(row plan.Row, n int) {
		key, floats := tol.split(nil, nil, row)
		if len(floats) > 0 {
			key = fmt.Appendf(key, "%.8g", floats)
		}
		if balance[string(key)] += n; balance[string(key)] == 0 {
			delete(balance, string(key))
		}
	}
	for i := range up {
		add(up[i], 1)
		if add(up[partners[i]], -1); len(balance) == 0 {
			r.ends = append(r.ends, i+1)
		}
	}
	return r
}

// allows reports whether each run of ties has the rows that the answer has in its place.
func (r *ranking) allows(answer []plan.Row) bool {
	start, last := 0, r.offset+len(answer)
	if len(answer) != r.count || last > len(r.rows) {
		return false
	}
	for _, end := range r.ends {
		if from, to := max(start, r.offset), min(end, last); from < to && r.strays(answer[from-r.offset:to-r.offset], r.rows[start:end]) > 0 {
			return false
		}
		start = end
	}
	return true
}

// fixes reports whether the limit cuts through no run of ties.
func (r *ranking) fixes() bool {
	return (r.offset == 0 || slices.Contains(r.ends, r.offset)) && slices.Contains(r.ends, r.offset+r.count)
}

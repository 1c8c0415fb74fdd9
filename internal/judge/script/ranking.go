package script

import (
	"context"
	"fmt"
	"strings"

	"github.com/planfuzz/planfuzz/internal/judge/rows"
	"github.com/planfuzz/planfuzz/internal/sqlread/outline"
	"github.com/planfuzz/planfuzz/plan"
)

// rank lists the ties of q, one of whose answers is given, or returns nil. It
// sorts twice, breaking ties by every column upwards and then downwards: a run
// ends where both have passed the same rows. So the engine itself says which
// keys are equal, whatever their collation, and though they are not selected.
func (t *trial) rank(
	ctx context.Context, q *outline.Query, answer []plan.Row, asCase func(sql string) *plan.Case,
) *rows.Ranking {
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
		rows, failure := t.recall(ctx, t.reference, asCase(sql+limit))
		return rows, failure == nil
	}
	// Where there are too many rows to fetch, the first ones may tell.
	for _, limit := range []string{"", fmt.Sprint(" LIMIT ", offset+len(answer))} {
		up, ok := sorted(" ASC NULLS FIRST", limit)
		if !ok {
			continue
		}
		down, ok := sorted(" DESC NULLS LAST", limit)
		if !ok {
			continue
		}
		runs := t.RunsBetween(up, down)
		if runs == nil {
			return nil
		}
		return &rows.Ranking{Tolerance: t.Tolerance, Rows: up, Runs: runs, Offset: offset, Count: len(answer)}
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
	rows, failure := t.recall(ctx, t.reference, withSQL(t.c, "SELECT CAST("+skipped.String()+" AS BIGINT)"))
	if failure != nil || len(rows) != 1 {
		return 0, false
	}
	return int(max(0, rows[0][0].Int())), true
}

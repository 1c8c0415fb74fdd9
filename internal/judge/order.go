package judge

import (
	"slices"

	"github.com/planfuzz/planfuzz/internal/judge/rows"
	"github.com/planfuzz/planfuzz/plan"
)

// shownKey is a sort key that is also a column of the answer.
type shownKey struct {
	plan.SortKey
	at int
}

// tieRuns cuts an engine's answer into runs of rows that tie on the ORDER BY,
// as far as the answer shows its keys. It returns nil, so that order does not
// count, if the answer shows none or is not sorted by them.
func tieRuns(c *plan.Case, answer []plan.Row) []int {
	keys := shownKeys(c)
	if len(keys) == 0 {
		return nil
	}
	return rows.RunsBy(answer, func(a, b plan.Row) int { return compareRows(keys, a, b) })
}

// shownKeys returns the leading sort keys that the answer shows, and whose order is sure.
func shownKeys(c *plan.Case) (keys []shownKey) {
	_, order := plan.OrderOf(c.Query)
	for _, k := range order {
		at := slices.IndexFunc(c.Query.Columns(), func(col plan.Column) bool { return plan.Ref(col).Equal(k.Expr) })
		// A native call may hand on its argument's collation, which its type does not tell.
		kind := k.Expr.Type().Kind()
		if at < 0 || !kind.Scalar() || kind == plan.KindText && slices.Contains(plan.Features(c), "collation") {
			break
		}
		keys = append(keys, shownKey{k, at})
	}
	return keys
}

func compareRows(keys []shownKey, a, b plan.Row) int {
	for _, k := range keys {
		if order := rows.CompareBy(k.SortKey, a[k.at], b[k.at]); order != 0 {
			return order
		}
	}
	return 0
}

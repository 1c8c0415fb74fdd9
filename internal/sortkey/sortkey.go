// Package sortkey orders values as one key of an ORDER BY does.
package sortkey

import "github.com/planfuzz/planfuzz/plan"

// Compare is [plan.Compare] in the direction of k, with NULLs where k puts them.
func Compare(k plan.SortKey, a, b plan.Value) int {
	reversed := k.Desc
	if a.IsNull() || b.IsNull() {
		reversed = k.NullsFirst
	}
	if reversed {
		return plan.Compare(b, a)
	}
	return plan.Compare(a, b)
}

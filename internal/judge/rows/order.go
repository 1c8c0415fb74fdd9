package rows

import "github.com/planfuzz/planfuzz/plan"

// CompareBy is [plan.Compare] in the direction of k, with NULLs where k puts them.
func CompareBy(k plan.SortKey, a, b plan.Value) int {
	reversed := k.Desc
	if a.IsNull() || b.IsNull() {
		reversed = k.NullsFirst
	}
	if reversed {
		return plan.Compare(b, a)
	}
	return plan.Compare(a, b)
}

package rules

import "github.com/planfuzz/planfuzz/optimizer"

// Batches returns the builtin optimizer: every rule, in the order in which it runs.
func Batches() []optimizer.Batch {
	return []optimizer.Batch{
		// Inlined CTEs and simple predicates are what the later patterns match.
		{Name: "normalize", Rules: []optimizer.Rule{
			// classic: normalize
		}},
		// Subqueries become joins early, so that pushdown treats them as joins.
		{Name: "subqueries", Rules: []optimizer.Rule{
			// families: subqueries
		}},
		// These feed each other: a pushed filter makes an outer join inner, which lets more filters pass.
		{Name: "pushdown", Rules: []optimizer.Rule{
			// classic: pushdown
			// families: pushdown
		}},
		// Needs the equalities that pushdown has put into join conditions.
		{Name: "joins", Rules: []optimizer.Rule{
			// families: joins
		}},
		// A limit stops filters, so limits move after them.
		{Name: "limits", Rules: []optimizer.Rule{
			// classic: limits
		}},
		// After everything that drops the last use of a column.
		{Name: "prune", Rules: []optimizer.Rule{
			// classic: prune
		}},
		// Last: the other rules do not look into a scan that has taken over work.
		{Name: "scans", Rules: []optimizer.Rule{
			// scan: scans
		}},
	}
}

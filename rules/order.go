package rules

import "github.com/planfuzz/planfuzz/optimizer"

// Batches returns the builtin optimizer: every rule, in the order in which it runs.
func Batches() []optimizer.Batch {
	return []optimizer.Batch{
		// Inlined CTEs and simple predicates are what the later patterns match.
		{Name: "normalize", Rules: []optimizer.Rule{
			inlineCTERule(),
			foldConstantsRule(),
			simplifyRule(),
			unwrapCastRule(),
		}},
		// Subqueries become joins early, so that pushdown treats them as joins.
		{Name: "subqueries", Rules: []optimizer.Rule{
			decorrelateScalarRule(),
			rewritePredicateSubqueryRule(),
		}},
		// These feed each other: a pushed filter makes an outer join inner, which lets more filters pass.
		{Name: "pushdown", Rules: []optimizer.Rule{
			mergeFiltersRule(),
			pushFilterBelowProjectRule(),
			pushFilterBelowSortRule(),
			pushFilterIntoWithRule(),
			pushFilterBelowAggregateRule(),
			pushFilterIntoPartitionsRule(),
			pushFilterIntoSetOpRule(),
			pushFilterIntoJoinRule(),
			pushJoinConditionRule(),
			eliminateOuterJoinRule(),
			pushDownSemiAntiJoinRule(),
			pushDownMaterializedCTEFilterRule(),
		}},
		// Needs the equalities that pushdown has put into join conditions.
		{Name: "joins", Rules: []optimizer.Rule{
			pushTableThroughSubqueryRule(),
		}},
		// Pushdown has put expressions in the place of columns, which leaves more to fold.
		{Name: "fold", Once: true, Rules: []optimizer.Rule{foldConstantsRule(), simplifyRule(), unwrapCastRule()}},
		// A limit stops filters, so limits move after them.
		{Name: "limits", Rules: []optimizer.Rule{
			pushLimitRule(),
		}},
		// Filters and limits have settled, so no projection that it adds is in their way.
		{Name: "variants", Rules: []optimizer.Rule{
			pullOutVariantExtractionsRule(),
		}},
		// After everything that drops the last use of a column.
		{Name: "prune", Once: true, Rules: []optimizer.Rule{
			pruneColumnsRule(),
		}},
		// Last: the other rules do not look into a scan that has taken over work.
		{Name: "scans", Rules: []optimizer.Rule{
			adaptScanPredicateRule(),
			pushVariantIntoScanRule(),
		}},
	}
}

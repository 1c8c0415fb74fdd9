package rules

import (
	"slices"

	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
)

// rewritePredicateSubqueryRule turns EXISTS, IN, ANY and ALL into joins.
//
// Once its correlated predicates c are pulled out, a subquery is the same for
// every outer row, and the predicate asks whether one of its rows satisfies c
// and the comparison. A filter keeps only TRUE, so a conjunct is a semi join,
// and a negated one an anti join. NOT IN is TRUE only if every comparison is
// FALSE: an unknown one has to count as a match. This returns no row:
//
//	SELECT * FROM t WHERE a NOT IN (SELECT NULL)
//
// A predicate cannot be pulled above an operator whose output depends on the
// rows that it removes. This is TRUE for every row of t:
//
//	EXISTS (SELECT count(*) FROM s WHERE s.b = t.a)
//
// A subquery that is no conjunct of a filter becomes a mark: see markJoin.
func rewritePredicateSubqueryRule() optimizer.Rule {
	return optimizer.Rule{
		Name: "rewrite_predicate_subquery",
		Doc:  "Pulls correlated predicates up, and turns [NOT] EXISTS, [NOT] IN, ANY and ALL into semi, anti and mark joins.",
		Guards: []optimizer.Guard{
			{Name: "null_aware", Faults: []string{"B1"},
				Doc: "NOT IN and ALL reject a row on an unknown comparison, so a plain anti join needs operands that are never NULL."},
			{Name: "correlation_not_null_aware", Faults: []string{"B2"},
				Doc: "A row for which the correlated predicate is unknown is not in the subquery, even under NOT IN."},
			{Name: "nulls_pair_by_pair", Faults: []string{"B3"},
				Doc: "Two rows that differ in one pair of values are unequal, even if another pair holds a NULL."},
			{Name: "two_valued_mark", Faults: []string{"B4"},
				Doc: "Outside a filter's conjuncts, an IN that is unknown can be told from one that is FALSE."},
			{Name: "no_global_aggregate", Faults: []string{"B5", "B14"},
				Doc: "An aggregate with an empty grouping set returns a row even if the correlated predicate matches none."},
			{Name: "no_limit", Faults: []string{"B6"},
				Doc: "A limit, a window or DISTINCT ON above a correlated predicate applies to each outer row's matches apart."},
			{Name: "equality_correlation", Faults: []string{"B7"},
				Doc: "Only column = outer value picks one group of that column; any other predicate spans several."},
			{Name: "one_mark_per_row",
				Doc: "A mark's left join repeats an outer row unless equalities on the grouped columns pick its match."},
			{Name: "preserved_side",
				Doc: "Below the null-supplying side of an outer join, a predicate pads rows; above the join it removes them."},
			{Name: "total_subquery",
				Doc: "A join computes the whole subquery, even for rows that no outer row selects, and even if there is no outer row."},
		},
		Rewrite: rewritePredicateSubquery,
	}
}

func rewritePredicateSubquery(c *optimizer.Context, n plan.Node) plan.Node {
	switch n := n.(type) {
	case *plan.Filter:
		if !n.Cond.HasSubquery() {
			return nil
		}
		conjuncts := plan.Conjuncts(n.Cond)
		for i, e := range conjuncts {
			if join := conjunctAsJoin(c, n.Input, e); join != nil {
				// A fallible conjunct stays above: its author may count on the subquery to protect it.
				fallible, total := splitConjuncts(plan.And(slices.Delete(conjuncts, i, i+1)...), (*plan.Expr).Fallible)
				join.Left = plan.Where(n.Input, total...)
				return plan.Where(join, fallible...)
			}
		}
		return markJoin(c, n, n.Input)
	case *plan.Project:
		// A join between a projection and the sort below it would lose the answer's order.
		if ordering, _ := plan.OrderOf(n); ordering == nil &&
			slices.ContainsFunc(n.Items, func(it plan.Item) bool { return it.Expr.HasSubquery() }) {
			return markJoin(c, n, n.Input)
		}
	}
	return nil
}

// conjunctAsJoin returns the semi or anti join that filters input as e does, or nil.
func conjunctAsJoin(c *optimizer.Context, input plan.Node, e *plan.Expr) *plan.Join {
	negated := false
	for e.Op() == plan.OpNot {
		e, negated = e.Arg(0), !negated
	}
	sub := decorrelatePredicate(c, input, e)
	if sub == nil {
		return nil
	}
	join := &plan.Join{Kind: plan.SemiJoin, Left: input, Right: sub.rows}
	comparisons := sub.comparisons
	if e.Op() == plan.OpAll {
		// x < ALL (q) is NOT (some row of q has NOT x < y).
		comparisons, negated = []*plan.Expr{plan.Call(plan.OpNot, comparisons[0])}, !negated
	}
	conjuncts := slices.Concat(comparisons, sub.correlation)
	if negated {
		join.Kind = plan.AntiJoin
		if len(comparisons) > 0 {
			conjuncts = nullAwareConjuncts(c, comparisons, sub.correlation, sub.notNull(input))
		}
	}
	join.On = plan.And(conjuncts...)
	return join
}

// nullAwareConjuncts returns the condition of the anti join for NOT IN: a row
// of the subquery matches unless a comparison is FALSE.
func nullAwareConjuncts(c *optimizer.Context, comparisons, correlation []*plan.Expr, notNull plan.ColumnSet) []*plan.Expr {
	var conjuncts, unknown []*plan.Expr
	for _, e := range comparisons {
		if !c.Guard("null_aware", e.NotNull(notNull)) {
			unknown = append(unknown, plan.Call(plan.OpIsNull, e))
			e = plan.Call(plan.OpIsNotFalse, e)
		}
		conjuncts = append(conjuncts, e)
	}
	if len(comparisons) > 1 && len(unknown) > 0 && c.Guard("nulls_pair_by_pair", false) {
		conjuncts = []*plan.Expr{plan.Or(append(unknown, plan.And(comparisons...))...)}
	}
	for _, e := range correlation {
		if !e.NotNull(notNull) && c.Guard("correlation_not_null_aware", false) {
			e = plan.Call(plan.OpIsNotFalse, e)
		}
		conjuncts = append(conjuncts, e)
	}
	return conjuncts
}

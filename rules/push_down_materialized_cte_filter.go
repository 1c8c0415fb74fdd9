package rules

import (
	"slices"

	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
)

// pushDownMaterializedCTEFilterRule filters a shared CTE before it is buffered.
//
// Let Fi be the usable conjuncts of the filter over reference i. A row for
// which F1 OR .. OR Fn is not TRUE passes no reference, so the definition need
// not return it. The argument holds only if it covers every reference, and if
// each still applies its own filter. Here nothing may be pushed:
//
//	WITH c AS MATERIALIZED (FROM t)
//	SELECT (SELECT count(*) FROM c) FROM c WHERE a = 1
//
// The filter goes on top of the definition. Filter pushdown takes it from
// there, so [plan.With.Pushed] has to remember that it was put in.
func pushDownMaterializedCTEFilterRule() optimizer.Rule {
	return optimizer.Rule{
		Name: "push_down_materialized_cte_filter",
		Doc:  "Puts the disjunction of all references' filters into the definition of a shared CTE.",
		Guards: []optimizer.Guard{
			{Name: "shared_conjunct", Faults: []string{"A1"},
				Doc: "A conjunct is pushed on its own only if every reference has it: the others are joined by OR."},
			{Name: "every_reference_filtered", Faults: []string{"A2"},
				Doc: "A reference with no usable conjunct needs every row."},
			{Name: "counts_subqueries", Faults: []string{"A3"},
				Doc: "A reference inside a subquery expression reads the same rows as the others."},
			{Name: "counts_other_ctes", Faults: []string{"A4"},
				Doc: "A reference inside another CTE's definition reads the same rows as the others."},
			{Name: "references_keep_filters", Faults: []string{"A5"},
				Doc: "The disjunction lets through rows that only another reference wants."},
			{Name: "no_limit_between", Faults: []string{"A6"},
				Doc: "A limit between a filter and its reference counts the rows that the filter rejects."},
			{Name: "whole_conjunct", Faults: []string{"A7"},
				Doc: "Cutting an unusable term out of an OR loses the rows that only this term accepts."},
			{Name: "deterministic_conjunct", Faults: []string{"A8"},
				Doc: "A copy of a volatile conjunct draws a second time."},
			{Name: "columns_by_position", Faults: []string{"A9"},
				Doc: "A reference may rename its columns, so a name can stand for another column of the definition."},
			{Name: "total_conjunct", Faults: []string{"A10"},
				Doc: "In the definition, a fallible conjunct sees rows that its reference may never test."},
			{Name: "self_contained_conjunct",
				Doc: "Outer columns, and the CTEs that a subquery reads, need not be in scope in the definition."},
		},
		Rewrite: pushDownMaterializedCTEFilter,
	}
}

func pushDownMaterializedCTEFilter(c *optimizer.Context, n plan.Node) plan.Node {
	with, ok := n.(*plan.With)
	// A filter on top of a volatile definition would be right, but engines go
	// on to push it through the volatile projection. Such a CTE is left alone.
	if !ok || plan.Volatile(with.Def) {
		return nil
	}
	all := referenceFilters(c, with)
	filters := slices.DeleteFunc(slices.Clone(all), func(f []*plan.Expr) bool { return len(f) == 0 })
	if len(filters) == 0 || !c.Guard("every_reference_filtered", len(filters) == len(all)) {
		return nil
	}
	out := *with
	var fresh []*plan.Expr
	for _, e := range factoredDisjunction(c, filters) {
		if text := e.String(); !slices.Contains(out.Pushed, text) {
			out.Pushed, fresh = append(slices.Clip(out.Pushed), text), append(fresh, e)
		}
	}
	if len(fresh) == 0 {
		return nil
	}
	out.Def = plan.Where(with.Def, fresh...)
	if c.Guard("references_keep_filters", false) {
		out.Body = withoutReferenceFilters(with)
	}
	return &out
}

// factoredDisjunction returns the conjuncts of F1 OR .. OR Fn. Those that all
// filters share stand alone, so that each can sink as far as its columns allow.
func factoredDisjunction(c *optimizer.Context, filters [][]*plan.Expr) []*plan.Expr {
	var shared, alternatives []*plan.Expr
	implied := false // some filter asks for nothing beyond the shared conjuncts
	for _, filter := range filters {
		var own []*plan.Expr
		for _, e := range filter {
			lacks := func(other []*plan.Expr) bool { return !slices.ContainsFunc(other, e.Equal) }
			if c.Guard("shared_conjunct", !slices.ContainsFunc(filters, lacks)) {
				shared = append(shared, e)
			} else {
				own = append(own, e)
			}
		}
		implied = implied || len(own) == 0
		if e := plan.And(own...); !slices.ContainsFunc(alternatives, e.Equal) {
			alternatives = append(alternatives, e)
		}
	}
	if implied {
		return shared
	}
	return append(shared, plan.Or(alternatives...))
}

func withoutReferenceFilters(with *plan.With) plan.Node {
	return plan.Transform(with.Body, func(n plan.Node) plan.Node {
		if _, ref, ok := filterOver[*plan.CTERef](n); ok && ref.ID == with.ID {
			return ref
		}
		return n
	})
}

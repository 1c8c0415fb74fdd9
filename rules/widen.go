package rules

import (
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// columnsRead returns the columns that any of the expressions reads.
func columnsRead(exprs []*plan.Expr) plan.ColumnSet {
	var set plan.ColumnSet
	for _, e := range exprs {
		set = set.Union(e.Free())
	}
	return set
}

// columnsAmong returns those of n's columns that are in the set.
func columnsAmong(n plan.Node, set plan.ColumnSet) []plan.Column {
	return slices.DeleteFunc(slices.Clone(n.Columns()), func(c plan.Column) bool { return !set.Has(c.ID) })
}

// substituteAll returns the expressions with their columns replaced.
func substituteAll(exprs []*plan.Expr, by map[plan.ColumnID]*plan.Expr) []*plan.Expr {
	out := make([]*plan.Expr, len(exprs))
	for i, e := range exprs {
		out[i] = e.Substitute(by)
	}
	return out
}

// carrying is withInput for an operator that must hand on some more columns of
// its new input. Only a projection would drop them.
func carrying(n, input plan.Node, cols plan.ColumnSet) plan.Node {
	p, ok := n.(*plan.Project)
	if !ok {
		return withInput(n, input)
	}
	more := plan.Pass(columnsAmong(input, cols.Minus(plan.Output(p)))...)
	return &plan.Project{Input: input, Items: slices.Concat(p.Items, more)}
}

// groupedAlsoBy returns agg over another input, with more keys in every grouping set.
func groupedAlsoBy(agg *plan.Aggregate, input plan.Node, keys []plan.Item) *plan.Aggregate {
	out := &plan.Aggregate{Input: input, Keys: slices.Concat(agg.Keys, keys), Aggs: agg.Aggs}
	for _, set := range agg.Sets {
		set = slices.Clone(set)
		for i := range keys {
			set = append(set, len(agg.Keys)+i)
		}
		out.Sets = append(out.Sets, set)
	}
	return out
}

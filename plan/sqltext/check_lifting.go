package sqltext

import (
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// Some engines have no general way to turn a correlated subquery into a join. They lift its
// correlated filters to the join's condition, and have a rule for an aggregate on top.

func (k *checker) lifting(kind plan.Op, query plan.Node, outer plan.ColumnSet) {
	if k.lacks[string(unliftedCorrelation)] {
		k.use(unliftedCorrelation, !liftable(kind, query, outer))
	}
}

// liftingKind gives OpAny for IN and NOT IN in any spelling, and OpAll for other quantifiers, which aggregate.
func liftingKind(e *plan.Expr) plan.Op {
	switch op := e.Op(); {
	case op == plan.OpAny && e.Comparison() != plan.OpEq:
		return plan.OpAll
	case op == plan.OpAll && e.Comparison() == plan.OpNe:
		return plan.OpAny
	}
	return e.Op()
}

// lateralKind stands for a lateral join, among the kinds of subquery.
const lateralKind plan.Op = "lateral"

// liftable reports whether such an engine can run a subquery of this kind.
func liftable(kind plan.Op, query plan.Node, outer plan.ColumnSet) bool {
	l := lifter{outer: outer, exists: kind == plan.OpExists}
	if l.readsOuterField(query) {
		return false
	}
	switch kind {
	case plan.OpAny:
		return l.lifts(query, throughFilters)
	case plan.OpExists:
		return l.lifts(belowProjections(query), throughGroups)
	case plan.OpScalar:
		// The check that there is only one group keeps the rule for an aggregate from matching.
		if top, ok := belowProjections(query).(*plan.Aggregate); ok && len(top.Keys) > 0 {
			return l.lifts(query, throughGroups)
		}
		return l.liftsBelowAggregate(query)
	case lateralKind:
		return l.liftsBelowAggregate(query)
	}
	return l.lifts(query, throughGroups)
}

// reach says which operators a correlated filter may pass.
type reach uint8

const (
	throughFilters reach = iota
	throughGroups
	// belowGroups is throughGroups under a grouping or a limit, which only column = outer column may pass.
	belowGroups
)

type lifter struct {
	outer plan.ColumnSet
	// exists is set under EXISTS, where other rules put a limit without an order into a form that nothing lifts.
	exists bool
}

func (l lifter) reads(exprs ...*plan.Expr) bool {
	return slices.ContainsFunc(exprs, func(e *plan.Expr) bool { return e.Free().Intersects(l.outer) })
}

// readsOuterField reports whether n takes a field of an outer struct. That moves to a select list, which nothing lifts.
func (l lifter) readsOuterField(n plan.Node) (found bool) {
	plan.Walk(n, func(n plan.Node) {
		for _, e := range plan.Exprs(n) {
			e.Walk(func(e *plan.Expr) { found = found || e.Op() == plan.OpField && l.reads(e) })
		}
	})
	return found
}

// liftsBelowAggregate lets an aggregate on top stay above the join, with a select list that may read outer columns.
func (l lifter) liftsBelowAggregate(query plan.Node) bool {
	top, ok := belowProjections(query).(*plan.Aggregate)
	if !ok || top.Sets != nil {
		return l.lifts(query, throughGroups)
	}
	return !l.reads(plan.Exprs(top)...) && l.lifts(top.Input, throughGroups)
}

func belowProjections(n plan.Node) plan.Node {
	project, ok := n.(*plan.Project)
	if ok && !slices.ContainsFunc(plan.Exprs(n), (*plan.Expr).HasSubquery) {
		return belowProjections(project.Input)
	}
	return n
}

func (l lifter) lifts(n plan.Node, far reach) bool {
	if !plan.Free(n).Intersects(l.outer) {
		return true
	}
	exprs := plan.Exprs(n)
	// A subquery is itself a join, which nothing passes.
	if slices.ContainsFunc(exprs, (*plan.Expr).HasSubquery) {
		filter, ok := n.(*plan.Filter)
		if !ok || plan.Free(filter.Input).Intersects(l.outer) {
			return false
		}
	}
	switch n := n.(type) {
	case *plan.Filter:
		return l.liftsCondition(n.Cond, far) && l.lifts(n.Input, far)
	case *plan.Join:
		inputs := plan.Free(n.Left).Union(plan.Free(n.Right))
		return n.Kind == plan.InnerJoin && !n.Lateral && !inputs.Intersects(l.outer) && l.liftsCondition(n.On, far)
	case *plan.Project:
		return !l.reads(exprs...) && l.lifts(n.Input, far)
	}
	if far == throughFilters || l.reads(exprs...) {
		return false
	}
	switch n := n.(type) {
	case *plan.Distinct:
		return l.lifts(n.Input, belowGroups)
	case *plan.Aggregate:
		return len(n.Keys) > 0 && n.Sets == nil && l.lifts(n.Input, belowGroups)
	case *plan.Limit:
		kept := n.Count > 1 && !l.exists || n.Count > 0 && len(n.Order) > 0
		return kept && n.Offset == 0 && l.lifts(n.Input, belowGroups)
	}
	return false
}

func (l lifter) liftsCondition(condition *plan.Expr, far reach) bool {
	return far != belowGroups || !slices.ContainsFunc(plan.Conjuncts(condition), func(c *plan.Expr) bool {
		columns := equatesColumn(c, l.outer) && c.Arg(0).Op() == plan.OpColumn && c.Arg(1).Op() == plan.OpColumn
		return l.reads(c) && !columns
	})
}

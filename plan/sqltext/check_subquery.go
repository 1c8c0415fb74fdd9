package sqltext

import (
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

func (k *checker) join(n *plan.Join) {
	k.use(volatileJoin, n.On != nil && n.On.Volatile())
	k.use(unequalFullJoin, n.Kind == plan.FullJoin && k.lacks[string(unequalFullJoin)] && !equatesSides(n))
	if !n.Lateral {
		return
	}
	if outer := plan.Free(n.Right); !outer.Empty() {
		k.correlation(n.Right, outer, above{})
		k.lifting(lateralKind, n.Right, outer)
	}
	k.use(lateralCondition, n.Kind == plan.LeftJoin && len(plan.Conjuncts(n.On)) > 0)
}

// equatesSides reports whether a conjunct of the condition has the form left value = right value.
func equatesSides(n *plan.Join) bool {
	left, right := plan.Output(n.Left), plan.Output(n.Right)
	readsOnly := func(e *plan.Expr, side, other plan.ColumnSet) bool {
		return e.Free().Intersects(side) && !e.Free().Intersects(other)
	}
	return slices.ContainsFunc(plan.Conjuncts(n.On), func(c *plan.Expr) bool {
		if c.Op() != plan.OpEq || c.Volatile() {
			return false
		}
		a, b := c.Arg(0), c.Arg(1)
		return readsOnly(a, left, right) && readsOnly(b, right, left) || readsOnly(b, left, right) && readsOnly(a, right, left)
	})
}

func (k *checker) subquery(host plan.Node, e *plan.Expr) {
	outer := plan.Free(e.Query())
	correlated, scalar := !outer.Empty(), e.Op() == plan.OpScalar
	k.use(uncorrelatedExists, !correlated && e.Op() == plan.OpExists)
	k.use(correlatedRowIn, correlated && len(e.Args()) > 1)
	switch host := host.(type) {
	case *plan.Filter:
		k.use(correlatedNotIn, correlated && e.Op() == plan.OpAny && slices.ContainsFunc(plan.Conjuncts(host.Cond), func(c *plan.Expr) bool {
			return c.Op() == plan.OpNot && c.Arg(0) == e
		}))
	case *plan.Join:
		reads := e.Free()
		k.use(subqueryInJoin, correlated || !scalar)
		k.use(subqueryInOuterJoin, host.Kind != plan.InnerJoin)
		k.use(correlatedOuterJoin, host.Kind != plan.InnerJoin && (correlated || readsBoth(host, reads)))
		k.use(subqueryAcrossJoin, readsBoth(host, reads))
	default:
		k.use(predicateInSelect, !scalar)
	}
	if correlated {
		switch host.(type) {
		case *plan.Join, *plan.Sort, *plan.Limit:
			k.use(correlatedScalarKey, scalar)
		}
		k.use(unaggregatedScalar, scalar && !aggregated(e.Query()))
		k.correlation(e.Query(), outer, above{exists: e.Op() == plan.OpExists})
		k.lifting(liftingKind(e), e.Query(), outer)
	}
}

func readsBoth(n *plan.Join, columns plan.ColumnSet) bool {
	return columns.Intersects(plan.Output(n.Left)) && columns.Intersects(plan.Output(n.Right))
}

// aggregated reports whether n is a projection of an aggregate without keys.
func aggregated(n plan.Node) bool {
	switch n := n.(type) {
	case *plan.Project:
		return aggregated(n.Input)
	case *plan.Filter:
		return aggregated(n.Input)
	case *plan.Aggregate:
		return len(n.Keys) == 0
	}
	return false
}

// above is what lies above an operator of a subquery.
type above struct{ exists, grouped bool }

// correlation follows the outer columns down a subquery. Engines that turn it
// into a join must lift each use of one through the operators above that use.
func (k *checker) correlation(n plan.Node, outer plan.ColumnSet, at above) {
	for _, e := range plan.Exprs(n) {
		if !e.Free().Intersects(outer) {
			continue
		}
		switch n := n.(type) {
		case *plan.Filter:
			k.use(groupedInequality, at.grouped && slices.ContainsFunc(plan.Conjuncts(n.Cond), func(c *plan.Expr) bool {
				return c.Free().Intersects(outer) && !equatesColumn(c, outer)
			}))
		case *plan.Join, *plan.AsOfJoin:
			k.use(outerInJoin, true)
		case *plan.Window, *plan.Sort, *plan.Limit:
			k.use(outerInSelect, true)
			k.use(outerInOrder, true)
		default:
			k.use(outerInSelect, true)
		}
	}
	for i, in := range plan.Inputs(n) {
		if !plan.Free(in).Intersects(outer) {
			continue
		}
		switch n := n.(type) {
		case *plan.Aggregate:
			at.grouped = true
			k.use(outerBelowGroupingSets, n.Sets != nil)
		case *plan.Distinct:
			at.grouped = true
		case *plan.Limit:
			// EXISTS asks only how many rows a plain limit leaves, which needs no lifting.
			k.use(outerBelowLimit, !at.exists || len(n.Order) > 0)
		case *plan.Sort, *plan.DistinctOn:
			k.use(outerBelowLimit, true)
		case *plan.SetOp:
			k.use(outerBelowSetOperation, true)
		case *plan.Recursive:
			k.use(outerInRecursion, true)
		case *plan.Join:
			k.use(outerBelowJoin, true)
			k.use(outerBelowFullJoin, n.Kind == plan.FullJoin)
			k.use(outerOnPaddedSide, i == 0 && n.Kind.PadsLeft() || i == 1 && n.Kind.PadsRight())
			k.use(outerInSemiJoin, i == 1 && n.Kind.LeftOnly())
		}
		k.correlation(in, outer, at)
	}
}

// equatesColumn reports whether c has the form inner column = outer value.
func equatesColumn(c *plan.Expr, outer plan.ColumnSet) bool {
	holds := func(inner, value *plan.Expr) bool {
		return inner.Op() == plan.OpColumn && !inner.Free().Intersects(outer) && value.Free().SubsetOf(outer)
	}
	return c.Op() == plan.OpEq && (holds(c.Arg(0), c.Arg(1)) || holds(c.Arg(1), c.Arg(0)))
}

// recursion looks at what lies between a recursive term and its reads of itself.
func (k *checker) recursion(r *plan.Recursive) {
	plan.Walk(r.Step, func(n plan.Node) {
		_, nested := n.(*plan.Recursive)
		k.use(nestedRecursion, nested)
		if reads(n, r.ID) == 0 {
			return
		}
		switch n := n.(type) {
		case *plan.Join:
			k.use(nonlinearRecursion, n.Kind.PadsLeft() && reads(n.Left, r.ID) > 0 ||
				(n.Kind.PadsRight() || n.Kind.LeftOnly()) && reads(n.Right, r.ID) > 0)
		case *plan.Aggregate, *plan.Distinct, *plan.Window:
			k.use(groupedRecursion, true)
		}
	})
	count := reads(r.Step, r.ID)
	k.require(idleRecursion, count > 0)
	k.use(nonlinearRecursion, count > 1)
	k.use(derivedRecursion, !readsDirectly(r.Step, r.ID, atSelect))
}

// readsDirectly reports whether the CTE stands in the FROM clause of n's own SELECT.
func readsDirectly(n plan.Node, id plan.CTEID, last stage) bool {
	switch n := n.(type) {
	case *plan.Project:
		return last == atSelect && readsDirectly(n.Input, id, atWhere)
	case *plan.Filter:
		return last >= atWhere && readsDirectly(n.Input, id, atFrom)
	case *plan.Join:
		return readsDirectly(n.Left, id, atFrom) || readsDirectly(n.Right, id, atFrom)
	}
	ref, ok := n.(*plan.CTERef)
	return ok && ref.ID == id
}

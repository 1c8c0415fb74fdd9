package rules

import (
	"slices"

	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
)

// predicateSubquery is an EXISTS, ANY or ALL, taken apart for a join.
type predicateSubquery struct {
	// rows reads no column of the outer input.
	rows plan.Node
	// correlation picks the rows that the subquery has for an outer row.
	correlation []*plan.Expr
	// comparisons has one entry for each operand of ANY or ALL.
	comparisons []*plan.Expr
}

// notNull returns the columns that are never NULL in the join with input.
func (s *predicateSubquery) notNull(input plan.Node) plan.ColumnSet {
	return plan.Derive(input).NotNull.Union(plan.Derive(s.rows).NotNull)
}

// decorrelatePredicate takes apart e, which is tested on each row of input. It
// returns nil if e is no predicate subquery, or cannot be freed of input's columns.
func decorrelatePredicate(c *optimizer.Context, input plan.Node, e *plan.Expr) *predicateSubquery {
	if e.Query() == nil || e.Op() == plan.OpScalar {
		return nil
	}
	// SQL does not say how often a subquery draws, so a volatile one stays as
	// written. So does one that picks among ties once, where a join would pick again.
	if e.Volatile() || !e.Correlated() && !plan.Deterministic(e.Query()) && mayRunAgain(c) {
		return nil
	}
	p := correlationPuller{c: c, outer: plan.Output(input)}
	query, values := p.selectList(e)
	rows, correlation := p.pull(query)
	if rows == nil {
		return nil
	}
	sub := &predicateSubquery{rows: rows, correlation: correlation}
	for i, operand := range e.Args() {
		sub.comparisons = append(sub.comparisons, plan.Call(e.Comparison(), operand, values[i]))
	}
	if slices.ContainsFunc(sub.comparisons, (*plan.Expr).HasSubquery) || !c.Guard("total_subquery", !plan.Fallible(e.Query())) {
		return nil
	}
	return sub
}

// mayRunAgain reports whether the node being tried can lie in a subquery, a
// lateral join or a recursion.
func mayRunAgain(c *optimizer.Context) bool {
	for n := range c.Ancestors() {
		join, _ := n.(*plan.Join)
		_, recursive := n.(*plan.Recursive)
		if recursive || join != nil && join.Lateral || slices.ContainsFunc(plan.Exprs(n), (*plan.Expr).HasSubquery) {
			return true
		}
	}
	return false
}

type correlationPuller struct {
	c     *optimizer.Context
	outer plan.ColumnSet
}

func (p correlationPuller) correlated(e *plan.Expr) bool { return e.Free().Intersects(p.outer) }

// selectList returns the values that e compares with, and the plan that they
// read. It strips what cannot matter: order, duplicates, and for EXISTS the values.
func (p correlationPuller) selectList(e *plan.Expr) (plan.Node, []*plan.Expr) {
	for query := e.Query(); ; {
		switch n := query.(type) {
		case *plan.Sort:
			query = n.Input
			continue
		case *plan.Distinct:
			query = n.Input
			continue
		case *plan.Project:
			if e.Op() == plan.OpExists {
				query = n.Input
				continue
			}
			if values := plan.Exprs(n); slices.ContainsFunc(values, p.correlated) {
				return n.Input, values
			}
		}
		var values []*plan.Expr
		for _, col := range query.Columns()[:len(e.Args())] {
			values = append(values, plan.Ref(col))
		}
		return query, values
	}
}

// pull returns a plan without outer columns, and the conjuncts that pick n's
// rows from it. The plan may have more columns than n; it is nil on failure.
func (p correlationPuller) pull(n plan.Node) (plan.Node, []*plan.Expr) {
	if !plan.Free(n).Intersects(p.outer) {
		return n, nil
	}
	switch n := n.(type) {
	case *plan.Filter:
		input, pulled := p.pull(n.Input)
		own, kept := splitConjuncts(n.Cond, p.correlated)
		if input == nil || slices.ContainsFunc(own, (*plan.Expr).HasSubquery) {
			return nil, nil
		}
		return plan.Where(input, kept...), append(pulled, own...)
	case *plan.Join:
		return p.pullFromJoin(n)
	case *plan.With:
		body, pulled := p.pull(n.Body)
		if body == nil || plan.Free(n.Def).Intersects(p.outer) {
			return nil, nil
		}
		out := *n
		out.Body = body
		return &out, pulled
	case *plan.Project, *plan.Sort, *plan.Unnest, *plan.Aggregate, *plan.Window, *plan.Limit, *plan.DistinctOn:
		if slices.ContainsFunc(plan.Exprs(n), p.correlated) {
			return nil, nil
		}
		if input, pulled := p.pull(plan.Inputs(n)[0]); input != nil {
			return p.lift(n, input, pulled)
		}
	}
	return nil, nil
}

// lift takes conjuncts that were pulled out of n's one input above n.
func (p correlationPuller) lift(n, input plan.Node, pulled []*plan.Expr) (plan.Node, []*plan.Expr) {
	inner, passes := plan.Output(input), true
	switch n := n.(type) {
	case *plan.Aggregate:
		if !p.c.Guard("no_global_aggregate", !n.HasEmptySet()) || !p.c.Guard("equality_correlation", picksOneGroup(pulled, inner)) {
			return nil, nil
		}
		keys, above := keysFor(p.c, input, pulled)
		return groupedAlsoBy(n, input, keys), above
	case *plan.Window, *plan.DistinctOn:
		passes = keepsWholePartitions(withInput(n, input), plan.And(pulled...))
	case *plan.Limit:
		passes = false
	}
	if !p.c.Guard("no_limit", passes) {
		return nil, nil
	}
	return carrying(n, input, columnsRead(pulled)), pulled
}

func (p correlationPuller) pullFromJoin(n *plan.Join) (plan.Node, []*plan.Expr) {
	left, fromLeft := p.pull(n.Left)
	right, fromRight := p.pull(n.Right)
	own, kept := splitConjuncts(n.On, p.correlated)
	switch {
	case left == nil || right == nil,
		len(own) > 0 && (n.Kind != plan.InnerJoin || slices.ContainsFunc(own, (*plan.Expr).HasSubquery)),
		len(fromRight) > 0 && (n.Lateral || n.Kind.LeftOnly()),
		!p.c.Guard("preserved_side", (len(fromLeft) == 0 || !n.Kind.PadsLeft()) && (len(fromRight) == 0 || !n.Kind.PadsRight())):
		return nil, nil
	}
	out := *n
	out.Left, out.Right = left, right
	if len(own) > 0 {
		out.On = plan.And(kept...)
	}
	return &out, slices.Concat(fromLeft, fromRight, own)
}

// picksOneGroup reports whether each conjunct that reads inner columns has the
// form column = outer value, so that the rows it accepts all fall into one group.
func picksOneGroup(conjuncts []*plan.Expr, inner plan.ColumnSet) bool {
	equates := func(col, value *plan.Expr) bool { return col.Op() == plan.OpColumn && !value.Free().Intersects(inner) }
	return !slices.ContainsFunc(conjuncts, func(e *plan.Expr) bool {
		return e.Free().Intersects(inner) && (e.Op() != plan.OpEq || !equates(e.Arg(0), e.Arg(1)) && !equates(e.Arg(1), e.Arg(0)))
	})
}

// keysFor makes a grouping key of each column of input that the conjuncts
// read, and returns the conjuncts as they read above the aggregate.
func keysFor(c *optimizer.Context, input plan.Node, conjuncts []*plan.Expr) ([]plan.Item, []*plan.Expr) {
	cols := columnsAmong(input, columnsRead(conjuncts))
	grouped := c.IDs().Columns(cols)
	keys := make([]plan.Item, len(cols))
	for i, col := range cols {
		keys[i] = plan.Item{Col: grouped[i], Expr: plan.Ref(col)}
	}
	return keys, substituteAll(conjuncts, byPosition(cols, grouped))
}

// keepsWholePartitions reports whether cond has one value on each partition of
// n, which is a window, DISTINCT ON or DISTINCT.
func keepsWholePartitions(n plan.Node, cond *plan.Expr) bool {
	others, _, _ := unpartitioned(n)
	return !cond.Free().Intersects(others) && cond.KeySafe()
}

package rules

import (
	"slices"

	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
)

// pruneColumnsRule drops the columns that nothing reads, from the root down,
// and with them any error that only their values would raise.
//
// A column that nothing reads can still decide how many rows there are:
//
//	SELECT a FROM (SELECT DISTINCT a, b FROM t)
//	SELECT a FROM (SELECT a, b FROM t EXCEPT SELECT c, d FROM r)
//	SELECT a FROM t GROUP BY a, b
func pruneColumnsRule() optimizer.Rule {
	return optimizer.Rule{
		Name: "prune_columns",
		Doc:  "Drops the columns, calls and windows that nothing reads.",
		Guards: []optimizer.Guard{
			{Name: "distinct_key", Doc: "DISTINCT merges rows that differ only in a dropped column."},
			{Name: "grouping_key", Doc: "Dropping a key merges groups, unless the other keys are unique."},
			{Name: "union_all", Doc: "Every other set operation compares whole rows."},
		},
		Rewrite: func(c *optimizer.Context, n plan.Node) plan.Node {
			if !c.AtRoot() {
				return nil
			}
			return pruner{c}.whole(n)
		},
	}
}

type pruner struct{ c *optimizer.Context }

// whole prunes below n, and keeps all of its columns.
func (p pruner) whole(n plan.Node) plan.Node { return p.prune(n, plan.Output(n)) }

// prune returns n with at least those of its columns that are needed, and at
// least one, since SQL has no empty select list. Needed may hold other ids too.
func (p pruner) prune(n plan.Node, needed plan.ColumnSet) plan.Node {
	switch n := n.(type) {
	case *plan.Scan:
		if keep := neededPositions(n.Cols, needed); keep != nil {
			return &plan.Scan{Table: n.Table, Cols: atPositions(n.Cols, keep), Sources: atPositions(n.Sources, keep)}
		}
		return n
	case *plan.Values:
		return p.below(narrowValues(n, needed), needed)
	case *plan.Project:
		if keep := neededPositions(n.Columns(), needed); keep != nil {
			n = &plan.Project{Input: n.Input, Items: atPositions(n.Items, keep)}
		}
		return p.below(n, plan.ColumnSet{})
	case *plan.Aggregate:
		return p.below(p.narrowAggregate(n, needed), plan.ColumnSet{})
	case *plan.Window:
		calls := neededCalls(n.Aggs, needed)
		if len(calls) == 0 {
			return p.prune(n.Input, needed)
		}
		if len(calls) < len(n.Aggs) {
			n = &plan.Window{Input: n.Input, Aggs: calls}
		}
		return p.below(n, needed)
	case *plan.Distinct:
		cols := n.Columns()
		if keep := neededPositions(cols, needed); keep != nil &&
			p.c.Guard("distinct_key", plan.Derive(n.Input).Unique(plan.SetOf(atPositions(cols, keep)...))) {
			return &plan.Distinct{Input: p.exactly(n.Input, keep)}
		}
	case *plan.SetOp:
		if keep := neededPositions(n.Cols, needed); keep != nil && p.c.Guard("union_all", n.Kind == plan.Union && n.All) {
			return &plan.SetOp{Kind: n.Kind, All: n.All, Left: p.exactly(n.Left, keep), Right: p.exactly(n.Right, keep), Cols: atPositions(n.Cols, keep)}
		}
	case *plan.With:
		return p.below(n, needed.Union(plan.Output(n.Def)))
	case *plan.Join:
		if n.Lateral {
			needed = needed.Union(plan.Free(n.Right))
		}
		return p.below(n, needed)
	case *plan.Filter, *plan.AsOfJoin, *plan.DistinctOn, *plan.Sort, *plan.Limit, *plan.Unnest:
		return p.below(n, needed)
	}
	return plan.Map(n, plan.Mapper{Input: p.whole})
}

// below prunes n's subqueries, and then its inputs to what it reads or hands on.
func (p pruner) below(n plan.Node, needed plan.ColumnSet) plan.Node {
	n = plan.Map(n, plan.Mapper{Expr: func(e *plan.Expr) *plan.Expr {
		e = p.subqueries(e)
		needed = needed.Union(e.Free())
		return e
	}})
	return plan.Map(n, plan.Mapper{Input: func(in plan.Node) plan.Node { return p.prune(in, needed) }})
}

func (p pruner) subqueries(e *plan.Expr) *plan.Expr {
	if !e.HasSubquery() {
		return e
	}
	switch e = e.MapArgs(p.subqueries); {
	case e.Op() == plan.OpExists:
		return e.WithQuery(p.prune(e.Query(), plan.ColumnSet{}))
	case e.Query() != nil:
		return e.WithQuery(p.whole(e.Query()))
	}
	return e
}

// exactly prunes n to just the columns at these positions.
func (p pruner) exactly(n plan.Node, keep []int) plan.Node {
	cols := atPositions(n.Columns(), keep)
	return exactColumns(p.prune(n, plan.SetOf(cols...)), cols)
}

func (p pruner) narrowAggregate(n *plan.Aggregate, needed plan.ColumnSet) *plan.Aggregate {
	keys, calls := n.Keys, neededCalls(n.Aggs, needed)
	if keep := neededPositions(n.Columns()[:len(keys)], needed); keep != nil && n.Sets == nil {
		var rest plan.ColumnSet
		for _, i := range keep {
			rest = rest.Union(bareColumns([]*plan.Expr{keys[i].Expr}))
		}
		if p.c.Guard("grouping_key", plan.Derive(n.Input).Unique(rest)) {
			keys = atPositions(keys, keep)
		}
	}
	if len(keys)+len(calls) == 0 {
		calls = n.Aggs[:min(1, len(n.Aggs))]
	}
	if len(keys) == len(n.Keys) && len(calls) == len(n.Aggs) {
		return n
	}
	return &plan.Aggregate{Input: n.Input, Keys: keys, Sets: n.Sets, Aggs: calls}
}

func narrowValues(n *plan.Values, needed plan.ColumnSet) *plan.Values {
	keep := neededPositions(n.Cols, needed)
	if keep == nil {
		return n
	}
	out := &plan.Values{Cols: atPositions(n.Cols, keep), Rows: make([][]*plan.Expr, len(n.Rows))}
	for i, row := range n.Rows {
		out.Rows[i] = atPositions(row, keep)
	}
	return out
}

// neededPositions lists the needed columns, or else the first; nil if that is all of them.
func neededPositions(cols []plan.Column, needed plan.ColumnSet) []int {
	if len(cols) <= 1 || plan.SetOf(cols...).SubsetOf(needed) {
		return nil
	}
	var keep []int
	for i, c := range cols {
		if needed.Has(c.ID) {
			keep = append(keep, i)
		}
	}
	if keep == nil {
		return []int{0}
	}
	return keep
}

func neededCalls(calls []plan.Agg, needed plan.ColumnSet) []plan.Agg {
	unread := func(call plan.Agg) bool { return !needed.Has(call.Col.ID) }
	if !slices.ContainsFunc(calls, unread) {
		return calls
	}
	return slices.DeleteFunc(slices.Clone(calls), unread)
}

func atPositions[T any](items []T, positions []int) []T {
	out := make([]T, len(positions))
	for i, at := range positions {
		out[i] = items[at]
	}
	return out
}

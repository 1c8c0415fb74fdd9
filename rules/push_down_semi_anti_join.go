package rules

import (
	"slices"

	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
)

// pushDownSemiAntiJoinRule sinks a semi or anti join into its left input.
//
// With its right input fixed, such a join is a filter on the left columns that
// its condition reads, so it may go wherever that filter could: below an
// operator for which dropping input rows drops just the matching output rows.
// Unlike a filter, it has an input that is computed again in each copy, and an
// anti join cannot be split, since NOT (p AND q) is not NOT p AND NOT q.
// Neither of these moves:
//
//	FROM (SELECT count(*) FROM t) WHERE EXISTS (FROM s)
//	FROM t LEFT JOIN r ON a = c WHERE NOT EXISTS (FROM s WHERE b = c)
func pushDownSemiAntiJoinRule() optimizer.Rule {
	return optimizer.Rule{
		Name: "push_down_semi_anti_join",
		Doc:  "Moves a semi or anti join below a projection, aggregate, window, DISTINCT, UNION ALL, join, filter or sort.",
		Guards: []optimizer.Guard{
			{Name: "no_empty_set", Faults: []string{"B8"},
				Doc: "An aggregate with an empty grouping set returns a row even if the join removes all its input."},
			{Name: "anti_moves_whole", Faults: []string{"B9"},
				Doc: "An anti join keeps the rows that fail a conjunct, which a filter on that conjunct would drop."},
			{Name: "whole_partitions", Faults: []string{"B10"},
				Doc: "A condition that reads another column, or tells equal keys apart, removes part of a partition or group and so changes the rest."},
			{Name: "preserved_side", Faults: []string{"B11"},
				Doc: "Removing rows from the null-supplying side of an outer join pads their partners instead of removing them."},
			{Name: "fresh_ids", Faults: []string{"B15"},
				Doc: "Each copy of the right input needs columns of its own, or a condition cannot say which it reads."},
			{Name: "deterministic_right", Faults: []string{"B16"},
				Doc: "Copies of a right input that draws, or chooses among ties, can differ from branch to branch."},
			{Name: "in_every_set",
				Doc: "A grouping set that lacks a key returns NULL for it, whatever the input holds."},
			{Name: "deterministic_columns",
				Doc: "A volatile expression that is substituted into the condition draws a second time."},
			{Name: "total_condition",
				Doc: "Below a filter or a join, a fallible condition sees the rows that they discard."},
			{Name: "no_limit",
				Doc: "Below a limit, the join makes room for rows that the limit had cut off."},
		},
		Rewrite: pushDownSemiAntiJoin,
	}
}

func pushDownSemiAntiJoin(c *optimizer.Context, n plan.Node) plan.Node {
	join, ok := n.(*plan.Join)
	if !ok || !join.Kind.LeftOnly() || join.On.Volatile() || join.On.HasSubquery() {
		return nil
	}
	if out := (sinkingJoin{c, *join}).below(join.Left); out != nil {
		return out
	}
	// The conjuncts that do not read the right input may be all that holds the join back.
	right := plan.Output(join.Right)
	moving, staying := splitConjuncts(join.On, func(e *plan.Expr) bool { return e.Free().Intersects(right) })
	if len(moving) == 0 || len(staying) == 0 {
		return nil
	}
	part := sinkingJoin{c, *join}
	part.On = plan.And(moving...)
	if out := part.below(join.Left); out != nil && c.Guard("anti_moves_whole", join.Kind == plan.SemiJoin) {
		return plan.Where(out, staying...)
	}
	return nil
}

// sinkingJoin is a semi or anti join on its way down. Its Left is not used.
type sinkingJoin struct {
	c *optimizer.Context
	plan.Join
}

// over applies the join to another left input, with its columns replaced.
func (s sinkingJoin) over(left plan.Node, by map[plan.ColumnID]*plan.Expr) plan.Node {
	return &plan.Join{Kind: s.Kind, Left: left, Right: s.Right, On: s.On.Substitute(by)}
}

// below returns n with the join beneath it, or nil.
func (s sinkingJoin) below(n plan.Node) plan.Node {
	switch n := n.(type) {
	case *plan.Project:
		return s.belowItems(n, n.Input, n.Items)
	case *plan.Aggregate:
		if !readsCall(s.On, n.Aggs) && sameInEverySet(s.c, s.On, n) && s.c.Guard("whole_partitions", s.On.KeySafe()) {
			return s.belowItems(n, n.Input, n.Keys)
		}
	case *plan.Window, *plan.Distinct, *plan.DistinctOn:
		if _, calls, _ := unpartitioned(n); !readsCall(s.On, calls) && s.c.Guard("whole_partitions", keepsWholePartitions(n, s.On)) {
			return withInput(n, s.over(plan.Inputs(n)[0], nil))
		}
	case *plan.SetOp:
		return s.belowUnion(n)
	case *plan.Join:
		return s.belowJoin(n)
	case *plan.Filter:
		// Filter pushdown takes a filter below the join again, so the two swap
		// only if the join gets past the next operator as well.
		if input := s.below(n.Input); input != nil && !n.Cond.Volatile() && s.total() {
			return withInput(n, input)
		}
	case *plan.Sort:
		return withInput(n, s.over(n.Input, nil))
	case *plan.Limit:
		if s.c.Guard("no_limit", false) {
			return withInput(n, s.over(n.Input, nil))
		}
	}
	return nil
}

func (s sinkingJoin) total() bool { return s.c.Guard("total_condition", !s.On.Fallible()) }

// belowItems passes an operator that computes the columns that the condition reads.
func (s sinkingJoin) belowItems(n, input plan.Node, items []plan.Item) plan.Node {
	volatile := slices.ContainsFunc(items, func(it plan.Item) bool { return it.Expr.Volatile() })
	if readsItem(s.On, items, (*plan.Expr).HasSubquery) || !s.c.Guard("deterministic_columns", !volatile) {
		return nil
	}
	return withInput(n, s.over(input, itemExprs(items)))
}

func (s sinkingJoin) belowUnion(n *plan.SetOp) plan.Node {
	if n.Kind != plan.Union || !n.All || !s.c.Guard("deterministic_right", plan.Deterministic(s.Right)) {
		return nil
	}
	second := s
	if !s.c.Guard("fresh_ids", false) {
		second.Right = s.c.IDs().Copy(s.Right)
		second.On = s.On.Substitute(byPosition(s.Right.Columns(), second.Right.Columns()))
	}
	out := *n
	out.Left = s.over(n.Left, byPosition(n.Cols, n.Left.Columns()))
	out.Right = second.over(n.Right, byPosition(n.Cols, n.Right.Columns()))
	return &out
}

func (s sinkingJoin) belowJoin(n *plan.Join) plan.Node {
	out := *n
	if n.Kind.LeftOnly() {
		// As with a filter: two such joins would swap for ever.
		if out.Left = s.below(n.Left); out.Left == nil || !s.total() {
			return nil
		}
		return &out
	}
	readsLeft, readsRight := s.On.Free().Intersects(plan.Output(n.Left)), s.On.Free().Intersects(plan.Output(n.Right))
	side, padded, keepsAll := &out.Left, n.Kind.PadsLeft(), n.Kind.PadsRight()
	if readsRight || !readsLeft && n.Kind == plan.RightJoin {
		side, padded, keepsAll = &out.Right, n.Kind.PadsRight(), n.Kind.PadsLeft()
	}
	// The right input of a lateral join is computed once for each left row.
	if readsRight && (readsLeft || n.Lateral) || !s.c.Guard("preserved_side", !padded) || !keepsAll && !s.total() {
		return nil
	}
	*side = s.over(*side, nil)
	return &out
}

package shrink

import (
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// The kinds of operator, plainest first.
var (
	joinKinds = []plan.JoinKind{plan.CrossJoin, plan.InnerJoin, plan.LeftJoin, plan.SemiJoin, plan.AntiJoin, plan.RightJoin, plan.FullJoin}
	setKinds  = []plan.SetKind{plan.Union, plan.Except, plan.Intersect}
)

// parts drops clauses of each operator, and tries plainer kinds of it.
func (p *proposer) parts() {
	for _, n := range p.nodes {
		for _, plainer := range plainerOperators(n) {
			p.swap(n, plainer)
		}
		if a, ok := n.(*plan.Aggregate); ok && len(a.Keys) > 0 {
			p.apply(edit{old: n, replacement: &plan.Distinct{Input: a.Input}, heirs: heirs(n, a.Input)})
		}
	}
}

func plainerOperators(n plan.Node) []plan.Node {
	switch n := n.(type) {
	case *plan.Join:
		return plainerJoins(n)
	case *plan.AsOfJoin:
		join := &plan.Join{Kind: plan.InnerJoin, Left: n.Left, Right: n.Right, On: plan.And(n.On, n.Nearest)}
		return []plan.Node{join, changed(n, func(n *plan.AsOfJoin) { n.Outer = false })}
	case *plan.Aggregate:
		return plainerAggregates(n)
	case *plan.Window:
		return each(plainerCalls(n.Aggs), func(calls []plan.Agg) plan.Node { return &plan.Window{Input: n.Input, Aggs: calls} })
	case *plan.DistinctOn:
		return slices.Concat([]plan.Node{&plan.Distinct{Input: n.Input}},
			each(slices.Collect(shorter(n.On)), func(on []*plan.Expr) plan.Node { return changed(n, func(n *plan.DistinctOn) { n.On = on }) }),
			each(plainerOrders(n.Order), func(o []plan.SortKey) plan.Node { return changed(n, func(n *plan.DistinctOn) { n.Order = o }) }))
	case *plan.SetOp:
		var out []plan.Node
		for _, kind := range setKinds {
			for _, all := range []bool{true, false} {
				out = append(out, changed(n, func(n *plan.SetOp) { n.Kind, n.All = kind, all }))
			}
		}
		return out
	case *plan.Sort:
		return each(plainerOrders(n.Order), func(o []plan.SortKey) plan.Node { return &plan.Sort{Input: n.Input, Order: o} })
	case *plan.Limit:
		return plainerLimits(n)
	case *plan.With:
		return []plan.Node{changed(n, func(n *plan.With) { n.Mode = plan.PlainCTE })}
	case *plan.Recursive:
		// The reference in the step becomes a copy of the anchor: one round.
		return []plan.Node{&plan.SetOp{Kind: plan.Union, All: n.All, Left: n.Anchor, Right: n.Step, Cols: n.Cols},
			changed(n, func(n *plan.Recursive) { n.All = true })}
	}
	return nil
}

func plainerJoins(n *plan.Join) []plan.Node {
	out := []plan.Node{changed(n, func(n *plan.Join) { n.Lateral = false })}
	for _, kind := range joinKinds[:slices.Index(joinKinds, n.Kind)] {
		join := changed(n, func(n *plan.Join) { n.Kind = kind })
		if kind == plan.CrossJoin {
			join.On = nil
		}
		out = append(out, join)
	}
	if n.Kind.PadsLeft() {
		out = append(out, &plan.Join{Kind: plan.LeftJoin, Left: n.Right, Right: n.Left, On: n.On})
	}
	return out
}

func plainerAggregates(n *plan.Aggregate) []plan.Node {
	withSets := func(sets [][]int) plan.Node { return changed(n, func(n *plan.Aggregate) { n.Sets = sets }) }
	out := each(slices.Collect(shorter(n.Sets)), withSets)
	for i, set := range n.Sets {
		for fewer := range shorter(set) {
			out = append(out, withSets(with(n.Sets, i, fewer)))
		}
	}
	for _, calls := range plainerCalls(n.Aggs) {
		out = append(out, changed(n, func(n *plan.Aggregate) { n.Aggs = calls }))
	}
	return out
}

func plainerLimits(n *plan.Limit) []plan.Node {
	out := []plan.Node{&plan.Sort{Input: n.Input, Order: n.Order}}
	for _, order := range plainerOrders(n.Order) {
		out = append(out, changed(n, func(n *plan.Limit) { n.Order = order }))
	}
	for _, v := range plainerValues(plan.Int(n.Offset), plan.BigInt) {
		out = append(out, changed(n, func(n *plan.Limit) { n.Offset = v.Int() }))
	}
	for _, v := range plainerValues(plan.Int(n.Count), plan.BigInt) {
		out = append(out, changed(n, func(n *plan.Limit) { n.Count = v.Int() }))
	}
	return out
}

func plainerOrders(order []plan.SortKey) [][]plan.SortKey {
	out := slices.Collect(shorter(order))
	for i, k := range order {
		if k.Desc {
			out = append(out, with(order, i, plan.SortKey{Expr: k.Expr, NullsFirst: k.NullsFirst}))
		}
		if k.NullsFirst {
			out = append(out, with(order, i, plan.SortKey{Expr: k.Expr, Desc: k.Desc}))
		}
	}
	return out
}

func plainerCalls(calls []plan.Agg) [][]plan.Agg {
	var out [][]plan.Agg
	for i, call := range calls {
		try := func(change func(*plan.Agg)) { out = append(out, with(calls, i, *changed(&call, change))) }
		plain := func(a *plan.Agg, f plan.AggFunc, args []*plan.Expr) {
			a.Func, a.Args, a.OwnOrder, a.IgnoreNulls = f, args, nil, false
		}
		try(func(a *plan.Agg) { plain(a, plan.Count, nil); a.Distinct = false })
		try(func(a *plan.Agg) { plain(a, plan.RowNumber, nil); a.Distinct, a.Filter = false, nil })
		_, form, native := call.Func.Native()
		values := call.Args
		if form == plan.WithinGroup {
			values = []*plan.Expr{call.Order[0].Expr}
		}
		if len(values) > 0 {
			try(func(a *plan.Agg) { plain(a, plan.Count, values[:1]) })
			try(func(a *plan.Agg) { plain(a, plan.Min, values[:1]) })
		}
		switch {
		case len(values) == 0:
		case native: // Its form holds for that many arguments only. A bug of many such functions may settle on these.
			try(func(a *plan.Agg) { plain(a, plan.Sum, values[:1]) })
			try(func(a *plan.Agg) { plain(a, plan.Avg, values[:1]) })
		default:
			try(func(a *plan.Agg) { a.Args = values[:1] })
		}
		try(func(a *plan.Agg) { a.IgnoreNulls = false })
		for _, order := range plainerOrders(call.OwnOrder) {
			try(func(a *plan.Agg) { a.OwnOrder = order })
		}
		try(func(a *plan.Agg) { a.Distinct = false })
		try(func(a *plan.Agg) { a.Filter = nil })
		for _, frame := range plainerFrames(call.Frame) {
			try(func(a *plan.Agg) { a.Frame = frame })
		}
		for partition := range shorter(call.Partition) {
			try(func(a *plan.Agg) { a.Partition = partition })
		}
		if len(call.Partition) > 0 {
			try(func(a *plan.Agg) { a.Partition, a.Order = nil, windowOrder(call) })
		}
		for _, order := range plainerOrders(call.Order) {
			try(func(a *plan.Agg) { a.Order = order })
		}
	}
	return out
}

// windowOrder returns the order that a window's call asks of its input.
func windowOrder(call plan.Agg) []plan.SortKey {
	return append(each(call.Partition, func(key *plan.Expr) plan.SortKey { return plan.SortKey{Expr: key} }), call.Order...)
}

func plainerFrames(f *plan.Frame) []*plan.Frame {
	if f == nil {
		return nil
	}
	return []*plan.Frame{
		nil,
		changed(f, func(f *plan.Frame) { f.Exclude = "" }),
		changed(f, func(f *plan.Frame) { f.Offset = nil }),
		changed(f, func(f *plan.Frame) { f.Unit = plan.Rows }),
		changed(f, func(f *plan.Frame) { f.Start = -plan.Unbounded }),
		changed(f, func(f *plan.Frame) { f.End = 0 }),
	}
}

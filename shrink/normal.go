package shrink

import (
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// normalForms offers plainer ways to ask for the same thing, so that two cases of one bug tend to become one case.
func (p *proposer) normalForms() {
	p.argumentsAsColumns()
	for _, n := range p.nodes {
		p.plainCondition(n)
		p.plainHost(n)
		p.keysInWindow(n)
		p.windowAsSort(n)
		p.subqueriesAsJoins(n)
		p.lateralAsJoin(n)
		p.storeExpressions(n)
		p.plainerTogether(n)
	}
}

// argumentsAsColumns offers the arguments of a call in the answer as columns of their own. The call may only keep them all read.
func (p *proposer) argumentsAsColumns() {
	root, ok := p.c.Query.(*plan.Project)
	if !ok {
		return
	}
	ids := plan.IDsAfter(root)
	for i, item := range root.Items {
		read := slices.DeleteFunc(slices.Clone(item.Expr.Args()), func(x *plan.Expr) bool { return x.Op() == plan.OpLiteral })
		if len(read) > 1 {
			items := each(read, func(x *plan.Expr) plan.Item { return plan.Item{Col: ids.Column("x", x.Type()), Expr: x} })
			p.swap(root, &plan.Project{Input: root.Input, Items: slices.Concat(root.Items[:i], items, root.Items[i+1:])})
		}
	}
}

// plainCondition offers the plainest tests of a column in the place of a condition that reads it.
// One of them is true on just the same rows far more often than any part of that condition is.
func (p *proposer) plainCondition(n plan.Node) {
	const fewColumns = 2
	whole := conditionOf(n)
	if whole == nil || whole.Volatile() {
		return
	}
	var read []*plan.Expr
	whole.Walk(func(x *plan.Expr) {
		if x.Op() == plan.OpColumn && !slices.ContainsFunc(read, x.Equal) {
			read = append(read, x)
		}
	})
	for _, column := range read[:min(fewColumns, len(read))] {
		tests := []*plan.Expr{plan.Call(plan.OpIsNull, column), plan.Call(plan.OpEq, column, column)}
		for _, literal := range literals(column.Type()) {
			tests = append(tests, plan.Call(plan.OpEq, column, literal))
		}
		for _, test := range append(tests, plan.Call(plan.OpIsNull, tests[2])) {
			if test.Err() == nil {
				p.swap(n, withExpr(n, 0, test))
			}
		}
	}
}

// conditionOf returns the condition of a filter or a join, or nil.
func conditionOf(n plan.Node) *plan.Expr {
	switch n := n.(type) {
	case *plan.Filter:
		return n.Cond
	case *plan.Join:
		return n.On
	}
	return nil
}

// plainerTogether offers two changes at once, where the fault seldom survives either alone.
func (p *proposer) plainerTogether(n plan.Node) {
	switch n := n.(type) {
	case *plan.Aggregate:
		if len(n.Sets) > 0 {
			// The empty grouping set, on its own.
			rows := plan.Agg{Col: plan.IDsAfter(p.c.Query).Column("n", plan.BigInt), Func: plan.Count}
			p.swap(n, &plan.Aggregate{Input: n.Input, Aggs: []plan.Agg{rows}})
		}
	case *plan.Limit:
		if n.Offset > 0 && n.Count != plan.NoLimit {
			p.swap(n, changed(n, func(n *plan.Limit) { n.Count, n.Offset = n.Count+n.Offset, 0 }))
		}
	case *plan.With:
		// An operator may be there only to keep the CTE from being inlined.
		if n.Mode == plan.Materialized {
			return
		}
		for _, in := range plan.Inputs(n.Def) {
			if plan.Output(n.Def).SubsetOf(plan.Output(in)) && len(in.Columns()) == len(n.Def.Columns()) {
				p.swap(n, changed(n, func(n *plan.With) { n.Mode, n.Def = plan.Materialized, in }))
			}
		}
	}
}

// plainHost offers each expression of an operator, such as an aggregate's FILTER, in a filter or a
// projection over its input, and all of them in one projection.
func (p *proposer) plainHost(n plan.Node) {
	inputs := plan.Inputs(n)
	if _, plain := n.(*plan.Filter); plain || len(inputs) != 1 {
		return
	}
	var computed []plan.Item
	ids := plan.IDsAfter(p.c.Query)
	for _, whole := range plan.Exprs(n) {
		whole.Walk(func(x *plan.Expr) {
			if x.Type() == plan.Boolean && len(x.Args()) > 0 {
				p.swap(n, &plan.Filter{Input: inputs[0], Cond: x})
			}
		})
		if len(whole.Args()) > 0 {
			item := plan.Item{Col: ids.Column("x", whole.Type()), Expr: whole}
			p.swap(p.c.Query, &plan.Project{Input: inputs[0], Items: []plan.Item{item}})
			computed = append(computed, item)
		}
	}
	if len(computed) > 1 {
		p.swap(p.c.Query, &plan.Project{Input: inputs[0], Items: computed})
	}
}

// keysInWindow offers each computed value by which an operator sorts, groups or joins as the key of a
// lone window. That asks for an order under any settings, where a sort or a join may need several.
func (p *proposer) keysInWindow(n plan.Node) {
	var keys []*plan.Expr
	switch n := n.(type) {
	case *plan.Filter, *plan.Project:
	case *plan.Join:
		for _, term := range plan.Conjuncts(n.On) {
			keys = append(keys, term.Args()...)
		}
	default:
		keys = plan.Exprs(n)
	}
	for _, key := range keys {
		for _, in := range plan.Inputs(n) {
			if len(key.Args()) > 0 && key.Free().SubsetOf(plan.Output(in)) {
				rows := plan.Agg{Col: plan.IDsAfter(p.c.Query).Column("n", plan.BigInt), Func: plan.Count, Partition: []*plan.Expr{key}}
				p.swap(p.c.Query, &plan.Window{Input: in, Aggs: []plan.Agg{rows}})
			}
		}
	}
}

// windowAsSort offers the order that a window asks of its input as the query's own.
func (p *proposer) windowAsSort(n plan.Node) {
	window, ok := n.(*plan.Window)
	if !ok {
		return
	}
	for _, call := range window.Aggs {
		if keys := windowOrder(call); len(keys) > 0 {
			p.swap(p.c.Query, &plan.Sort{Input: window.Input, Order: keys})
		}
	}
}

// lateralAsJoin offers a lateral subquery's filter as the condition of a plain join.
func (p *proposer) lateralAsJoin(n plan.Node) {
	j, joins := n.(*plan.Join)
	if !joins || !j.Lateral {
		return
	}
	if inner, filters := j.Right.(*plan.Filter); filters {
		plain := &plan.Join{Kind: j.Kind, Left: j.Left, Right: inner.Input, On: plan.And(append(plan.Conjuncts(j.On), inner.Cond)...)}
		if j.Kind == plan.CrossJoin {
			plain.Kind = plan.InnerJoin
		}
		p.swap(n, plain)
	}
}

// subqueriesAsJoins offers an inner and a left join in the place of each subquery of a filter or a projection.
func (p *proposer) subqueriesAsJoins(n plan.Node) {
	switch n.(type) {
	case *plan.Filter, *plan.Project:
	default:
		return
	}
	input := plan.Inputs(n)[0]
	for i, whole := range plan.Exprs(n) {
		whole.Walk(func(x *plan.Expr) {
			if x.Query() == nil {
				return
			}
			right, on := decorrelated(x)
			for _, kind := range []plan.JoinKind{plan.InnerJoin, plan.LeftJoin} {
				join := &plan.Join{Kind: kind, Left: input, Right: right, On: on}
				if x.Op() != plan.OpScalar {
					p.swap(n, join)
					continue
				}
				reader := withExpr(n, i, replaceExpr(whole, x, plan.Ref(right.Columns()[0])))
				p.swap(n, plan.Map(reader, plan.Mapper{Input: func(plan.Node) plan.Node { return join }}))
			}
		})
	}
}

// decorrelated returns a subquery as the right input and the condition of a join.
func decorrelated(x *plan.Expr) (right plan.Node, on *plan.Expr) {
	right = x.Query()
	var conditions []*plan.Expr
	if len(x.Args()) == 1 {
		conditions = append(conditions, plan.Call(x.Comparison(), x.Arg(0), plan.Ref(right.Columns()[0])))
	}
	if inner, ok := right.(*plan.Filter); ok && !plan.Free(right).Empty() {
		right, conditions = inner.Input, append(conditions, inner.Cond)
	}
	return right, plan.And(conditions...)
}

func replaceExpr(whole, old, replacement *plan.Expr) *plan.Expr {
	return whole.Transform(func(e *plan.Expr) *plan.Expr {
		if e.Equal(old) {
			return replacement
		}
		return e
	})
}

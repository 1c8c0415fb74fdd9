package shrink

import (
	"cmp"
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// subtrees offers each part of the plan as the whole, the smallest first.
func (p *proposer) subtrees() {
	parts := slices.Clone(p.nodes[1:])
	sizes := map[plan.Node]int{}
	for _, n := range parts {
		sizes[n] = len(nodesOf(n))
	}
	slices.SortStableFunc(parts, func(a, b plan.Node) int { return cmp.Compare(sizes[a], sizes[b]) })
	for _, n := range parts {
		p.swap(p.c.Query, n)
	}
}

// operators replaces each operator by one of its inputs or subqueries, and
// each expression that has a subquery by a literal.
func (p *proposer) operators() {
	for _, n := range p.nodes {
		for _, in := range plan.Inputs(n) {
			p.apply(edit{old: n, replacement: in, heirs: heirs(n, in), loose: true})
			if !plan.Output(n).SubsetOf(plan.Output(in)) {
				p.apply(edit{old: n, replacement: in, heirs: heirs(n, in)})
			}
			if join, ok := n.(*plan.Join); ok && join.On != nil {
				p.swap(n, &plan.Filter{Input: in, Cond: join.On})
			}
		}
		p.rewrite(n, func(x *plan.Expr) []*plan.Expr {
			if x.Query() == nil {
				return nil
			}
			p.swap(n, x.Query())
			return literals(x.Type())
		})
	}
}

// heirs says how to get n's columns, or something like them, from its input alone.
func heirs(n, input plan.Node) map[plan.ColumnID]*plan.Expr {
	by := map[plan.ColumnID]*plan.Expr{}
	var items []plan.Item
	var calls []plan.Agg
	switch n := n.(type) {
	case *plan.Project:
		items = n.Items
	case *plan.Aggregate:
		items, calls = n.Keys, n.Aggs
	case *plan.Window:
		calls = n.Aggs
	case *plan.SetOp, *plan.Recursive:
		own := n.Columns()
		for i, c := range input.Columns() {
			by[own[i].ID] = plan.Ref(c)
		}
	}
	for _, it := range items {
		by[it.Col.ID] = it.Expr
	}
	for _, a := range calls {
		if len(a.Args) > 0 && a.Args[0].Type() == a.Col.Type {
			by[a.Col.ID] = a.Args[0]
		}
	}
	return by
}

// closed returns n with copies of the CTEs that it reads from outside.
func closed(root, n plan.Node) plan.Node { return (&edit{old: root, replacement: n}).apply(root) }

// columns drops each computed or scanned column, and then whatever reads it.
func (p *proposer) columns() {
	if cols := p.c.Query.Columns(); len(cols) > 2 {
		for _, c := range cols {
			p.apply(edit{dropped: unread(p.nodes, plan.SetOf(c))})
		}
	}
	for _, n := range p.nodes {
		switch n := n.(type) {
		case *plan.Project:
			for i := range n.Items {
				p.swap(n, &plan.Project{Input: n.Input, Items: slices.Delete(slices.Clone(n.Items), i, i+1)})
			}
		case *plan.Scan, *plan.Values, *plan.Aggregate, *plan.Window:
			for _, c := range ownColumns(n) {
				p.apply(edit{dropped: plan.SetOf(c)})
			}
		}
	}
}

// unread returns the columns that these outputs do not depend on. Parents come
// first in nodes, but a CTE's definition comes before its references.
func unread(nodes []plan.Node, read plan.ColumnSet) plan.ColumnSet {
	var all plan.ColumnSet
	follow := func(from, to []plan.Column, always bool) {
		for i, c := range from {
			if always || read.Has(c.ID) {
				read = read.With(to[i].ID)
			}
		}
	}
	for _, n := range nodes {
		all = all.Union(plan.Output(n))
		exprs := plan.Exprs(n)
		switch n := n.(type) {
		case *plan.Project:
			exprs = pick(exprs, indexes(n.Items, func(it plan.Item) bool { return read.Has(it.Col.ID) }))
		case *plan.Aggregate:
			read = read.Union(plan.SetOf(n.Columns()[:len(n.Keys)]...))
		case *plan.SetOp:
			follow(n.Cols, n.Left.Columns(), n.Kind != plan.Union || !n.All)
			follow(n.Cols, n.Right.Columns(), n.Kind != plan.Union || !n.All)
		case *plan.Join:
			read = read.Union(plan.Free(n.Right))
		case *plan.With:
			read = read.Union(plan.Output(n.Def))
		case *plan.Recursive:
			read = read.Union(plan.Output(n.Anchor)).Union(plan.Output(n.Step))
		case *plan.Distinct:
			read = read.Union(plan.Output(n))
		}
		for _, x := range exprs {
			read = read.Union(x.Free())
			x.Walk(func(x *plan.Expr) {
				if x.Query() != nil && x.Op() != plan.OpExists {
					read = read.Union(plan.Output(x.Query()))
				}
			})
		}
	}
	return all.Minus(read)
}

package shrink

import (
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// This file repairs the operators that match their inputs' columns by position.

// branch is an input after its repair.
type branch struct {
	node plan.Node
	// heirs has, for each column from before, what now gives it, or nil.
	heirs []*plan.Expr
	old   []plan.Column
}

func (e *edit) branch(n plan.Node, outer scope) branch {
	b := branch{node: e.node(n, outer), old: n.Columns()}
	now := scope(b.node.Columns())
	spare := slices.DeleteFunc(slices.Clone(now), func(c plan.Column) bool { return scope(b.old).find(c.ID) >= 0 })
	for _, c := range b.old {
		var heir *plan.Expr
		if now.find(c.ID) >= 0 || e.heir(c.ID, now) != nil {
			heir = e.column(c, now)
		} else if i := slices.IndexFunc(spare, func(o plan.Column) bool { return o.Type == c.Type }); i >= 0 {
			heir = plan.Ref(spare[i])
			spare = slices.Delete(spare, i, i+1)
		}
		b.heirs = append(b.heirs, heir)
	}
	return b
}

// survivors returns the positions that all branches still have, or else the first.
func survivors(branches ...branch) []int {
	var kept []int
	for i := range branches[0].old {
		if !slices.ContainsFunc(branches, func(b branch) bool { return b.heirs[i] == nil }) {
			kept = append(kept, i)
		}
	}
	if len(kept) == 0 && len(branches[0].old) > 0 {
		return []int{0}
	}
	return kept
}

// conform returns the branch with exactly its old columns at these positions.
func (e *edit) conform(b branch, kept []int) plan.Node {
	now := scope(b.node.Columns())
	var at []int
	items := make([]plan.Item, len(kept))
	for i, position := range kept {
		heir := b.heirs[position]
		if heir == nil {
			heir = e.column(b.old[position], now)
		}
		if j := now.find(heir.Column().ID); j >= 0 && !slices.Contains(at, j) {
			at, items[i] = append(at, j), plan.Item{Col: now[j], Expr: heir}
		} else {
			items[i] = plan.Item{Col: e.newIDs().Column(b.old[position].Name, heir.Type()), Expr: heir}
		}
	}
	if len(at) == len(kept) {
		return narrow(b.node, at)
	}
	return &plan.Project{Input: b.node, Items: items}
}

// narrow returns n with only its columns at these positions, in this order.
func narrow(n plan.Node, at []int) plan.Node {
	cols := n.Columns()
	if len(at) == len(cols) && slices.IsSorted(at) {
		return n
	}
	switch n := n.(type) {
	case *plan.Scan:
		return &plan.Scan{Table: n.Table, Cols: pick(cols, at), Sources: pick(n.Sources, at)}
	case *plan.Values:
		out := &plan.Values{Cols: pick(cols, at)}
		for _, row := range n.Rows {
			out.Rows = append(out.Rows, pick(row, at))
		}
		return out
	case *plan.Project:
		return &plan.Project{Input: n.Input, Items: pick(n.Items, at)}
	}
	return &plan.Project{Input: n, Items: plan.Pass(pick(cols, at)...)}
}

// narrowAggregate keeps the keys and calls at these positions of the output.
func narrowAggregate(n *plan.Aggregate, at []int) plan.Node {
	out := &plan.Aggregate{Input: n.Input}
	for _, i := range at {
		if i < len(n.Keys) {
			out.Keys = append(out.Keys, n.Keys[i])
		} else {
			out.Aggs = append(out.Aggs, n.Aggs[i-len(n.Keys)])
		}
	}
	for _, set := range n.Sets {
		out.Sets = append(out.Sets, indexes(at, func(key int) bool { return slices.Contains(set, key) }))
	}
	return out
}

// like returns cols at these positions, with the types of from.
func like(cols []plan.Column, at []int, from []plan.Column) []plan.Column {
	out := pick(cols, at)
	for i := range out {
		out[i].Type = from[i].Type
	}
	return out
}

func (e *edit) setOp(n *plan.SetOp, outer scope) plan.Node {
	left, right := e.branch(n.Left, outer), e.branch(n.Right, outer)
	kept := survivors(left, right)
	out := &plan.SetOp{Kind: n.Kind, All: n.All, Left: e.conform(left, kept), Right: e.conform(right, kept)}
	out.Cols = like(n.Cols, kept, out.Left.Columns())
	return out
}

// define repairs the input that gives a CTE its columns.
func (e *edit) define(id plan.CTEID, def plan.Node, outer scope) (plan.Node, repairedCTE) {
	b := e.branch(def, outer)
	kept := survivors(b)
	def = e.conform(b, kept)
	e.ctes[id] = repairedCTE{kept, def.Columns()}
	return def, e.ctes[id]
}

func (e *edit) with(n *plan.With, outer scope) plan.Node {
	out := *n
	out.Def, _ = e.define(n.ID, n.Def, outer)
	out.Body = e.node(n.Body, outer)
	return &out
}

func (e *edit) recursive(n *plan.Recursive, outer scope) plan.Node {
	out := *n
	var cte repairedCTE
	out.Anchor, cte = e.define(n.ID, n.Anchor, outer)
	out.Cols = like(n.Cols, cte.kept, cte.cols)
	out.Step = e.conform(e.branch(n.Step, outer), cte.kept)
	return &out
}

// cteRef follows its CTE's columns. If the CTE is gone, it becomes a copy of
// the definition, or of the anchor.
func (e *edit) cteRef(n *plan.CTERef, outer scope) plan.Node {
	if cte, ok := e.ctes[n.ID]; ok {
		return &plan.CTERef{ID: n.ID, Cols: like(n.Cols, cte.kept, cte.cols)}
	}
	def := definition(e.root, n.ID)
	if def == nil {
		return n
	}
	def = e.newIDs().Copy(def)
	if e.heirs == nil {
		e.heirs = map[plan.ColumnID]*plan.Expr{}
	}
	for i, c := range def.Columns() {
		e.heirs[n.Cols[i].ID] = plan.Ref(c)
	}
	return e.node(def, outer)
}

func definition(root plan.Node, id plan.CTEID) (def plan.Node) {
	plan.Walk(root, func(n plan.Node) {
		if with, ok := n.(*plan.With); ok && with.ID == id {
			def = with.Def
		} else if recursive, ok := n.(*plan.Recursive); ok && recursive.ID == id {
			def = recursive.Anchor
		}
	})
	return def
}

func (e *edit) subquery(x *plan.Expr, visible scope) *plan.Expr {
	if x.Op() == plan.OpExists {
		return x.WithQuery(e.node(x.Query(), visible))
	}
	b := e.branch(x.Query(), visible)
	kept := survivors(b)
	if x = x.WithQuery(e.conform(b, kept)); len(x.Args()) > len(kept) {
		return x.WithArgs(pick(x.Args(), kept)...)
	}
	return x
}

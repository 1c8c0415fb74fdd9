package shrink

import (
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// edit is a change to a plan. Applying it also repairs what the change breaks:
// references to columns and CTEs that are gone, types, and inputs that match by
// position. The result is only likely to be valid, so it is checked afterwards.
type edit struct {
	old, replacement plan.Node
	// echoes are the same replacement in other places.
	echoes []echo
	// heirs take the place of columns that are gone, where they are in scope.
	heirs map[plan.ColumnID]*plan.Expr
	// dropped columns go from the operators that define them.
	dropped plan.ColumnSet
	// loose drops a conjunct that reads a lost column. Otherwise another column,
	// or a literal, stands in.
	loose  bool
	retype *retyping

	root plan.Node
	ids  *plan.IDs
	ctes map[plan.CTEID]repairedCTE
}

type echo struct{ old, replacement plan.Node }

// repairedCTE says which of a CTE's columns remain, by their old positions.
type repairedCTE struct {
	kept []int
	cols []plan.Column
}

// scope lists the visible columns, innermost first.
type scope []plan.Column

func (s scope) find(id plan.ColumnID) int {
	return slices.IndexFunc(s, func(c plan.Column) bool { return c.ID == id })
}

func (e *edit) apply(root plan.Node) plan.Node {
	e.root, e.ctes = root, map[plan.CTEID]repairedCTE{}
	return e.node(root, nil)
}

func (e *edit) newIDs() *plan.IDs {
	if e.ids == nil {
		e.ids = plan.IDsAfter(e.root)
	}
	return e.ids
}

func (e *edit) node(n plan.Node, outer scope) plan.Node {
	if n == e.old {
		n = e.replacement
	} else if i := slices.IndexFunc(e.echoes, func(o echo) bool { return o.old == n }); i >= 0 {
		n = e.echoes[i].replacement
	}
	switch n := n.(type) {
	case *plan.With:
		return e.with(n, outer)
	case *plan.Recursive:
		return e.recursive(n, outer)
	case *plan.CTERef:
		return e.cteRef(n, outer)
	case *plan.SetOp:
		return e.setOp(n, outer)
	}
	var inputs scope
	join, _ := n.(*plan.Join)
	n = plan.Map(n, plan.Mapper{Input: func(in plan.Node) plan.Node {
		if join != nil && join.Lateral {
			in = e.node(in, slices.Concat(inputs, outer))
		} else {
			in = e.node(in, outer)
		}
		inputs = slices.Concat(inputs, in.Columns())
		return in
	}})
	visible := slices.Concat(inputs, outer)
	n = plan.Map(e.trim(n, inputs, visible), plan.Mapper{Expr: func(x *plan.Expr) *plan.Expr { return e.expr(x, visible) }})
	return e.derive(n)
}

// trim removes the dropped columns from n, and the parts that have lost their purpose.
func (e *edit) trim(n plan.Node, inputs, visible scope) plan.Node {
	lost := func(x *plan.Expr) bool {
		for id := range x.Free().All() {
			if visible.find(id) < 0 && e.heir(id, visible) == nil {
				return true
			}
		}
		return false
	}
	switch n := n.(type) {
	case *plan.Scan, *plan.Values:
		return narrow(n, e.remaining(n.Columns()))
	case *plan.Project:
		items := slices.DeleteFunc(slices.Clone(n.Items), func(it plan.Item) bool {
			return e.dropped.Has(it.Col.ID) || (it.Passes() || e.loose) && lost(it.Expr)
		})
		if len(items) == 0 && len(inputs) > 0 {
			items = plan.Pass(inputs[0])
		}
		return &plan.Project{Input: n.Input, Items: items}
	case *plan.Aggregate:
		return narrowAggregate(n, e.remaining(n.Columns()))
	case *plan.Window:
		calls := slices.DeleteFunc(slices.Clone(n.Aggs), func(a plan.Agg) bool { return e.dropped.Has(a.Col.ID) })
		if len(calls) > 0 {
			return &plan.Window{Input: n.Input, Aggs: calls}
		}
	case *plan.Filter:
		if e.loose && lost(n.Cond) {
			return &plan.Filter{Input: n.Input, Cond: plan.And(slices.DeleteFunc(plan.Conjuncts(n.Cond), lost)...)}
		}
	case *plan.Join:
		if e.loose && n.On != nil && lost(n.On) {
			return changed(n, func(j *plan.Join) { j.On = plan.And(slices.DeleteFunc(plan.Conjuncts(n.On), lost)...) })
		}
	}
	return n
}

// remaining returns the positions of the columns that stay: at least one, if there is one.
func (e *edit) remaining(cols []plan.Column) []int {
	kept := indexes(cols, func(c plan.Column) bool { return !e.dropped.Has(c.ID) })
	if len(kept) == 0 && len(cols) > 0 {
		return []int{0}
	}
	return kept
}

// heir returns what takes the place of a column, or nil.
func (e *edit) heir(id plan.ColumnID, visible scope) *plan.Expr {
	if heir := e.heirs[id]; heir != nil && heir.Free().SubsetOf(plan.SetOf(visible...)) {
		return heir
	}
	return nil
}

func (e *edit) column(c plan.Column, visible scope) *plan.Expr {
	if i := visible.find(c.ID); i >= 0 {
		return plan.Ref(visible[i])
	}
	if heir := e.heir(c.ID, visible); heir != nil {
		// An heir may take several places, and read a CTE that is gone.
		return heir.MapQueries(func(q plan.Node) plan.Node { return e.node(e.newIDs().Copy(q), visible) })
	}
	if i := slices.IndexFunc(visible, func(o plan.Column) bool { return o.Type == c.Type }); i >= 0 {
		return plan.Ref(visible[i])
	}
	return plan.Lit(plainValues(c.Type)[0], c.Type)
}

func (e *edit) expr(x *plan.Expr, visible scope) *plan.Expr {
	if x.Op() == plan.OpColumn {
		return e.column(x.Column(), visible)
	}
	repaired := x.MapArgs(func(a *plan.Expr) *plan.Expr { return e.expr(a, visible) })
	if x.Query() != nil {
		return e.subquery(repaired, visible)
	}
	return e.retype.expr(x, repaired)
}

// derive gives n's own columns the types of what computes them.
func (e *edit) derive(n plan.Node) plan.Node {
	types := map[plan.ColumnID]plan.Type{}
	var items []plan.Item
	var calls []plan.Agg
	switch n := n.(type) {
	case *plan.Scan:
		for i, c := range n.Cols {
			types[c.ID] = n.Table.Columns[n.Table.Index(n.Sources[i])].Type
		}
	case *plan.Values:
		for i, c := range n.Cols {
			if types[c.ID] = e.retype.typ(c.Type); len(n.Rows) > 0 {
				types[c.ID] = n.Rows[0][i].Type()
			}
		}
	case *plan.Unnest:
		types[n.Col.ID] = n.List.Type().Elem()
	case *plan.Project:
		items = n.Items
	case *plan.Aggregate:
		items, calls = n.Keys, n.Aggs
	case *plan.Window:
		calls = n.Aggs
	}
	for _, it := range items {
		types[it.Col.ID] = it.Expr.Type()
	}
	for _, a := range calls {
		types[a.Col.ID], _ = a.Func.Type(a.Args...) // the validator reports a mismatch
	}
	return plan.Map(n, plan.Mapper{Column: func(c plan.Column) plan.Column {
		if t := types[c.ID]; t != "" {
			c.Type = t
		}
		return c
	}})
}

package plan

import "slices"

// Columns implements [Node].
func (n *Scan) Columns() []Column { return n.Cols }

// Columns implements [Node].
func (n *Values) Columns() []Column { return n.Cols }

// Columns implements [Node].
func (n *Filter) Columns() []Column { return n.Input.Columns() }

// Columns implements [Node].
func (n *Project) Columns() []Column { return outputs(nil, n.Items, nil) }

// Columns implements [Node].
func (n *Join) Columns() []Column {
	if n.Kind.LeftOnly() {
		return n.Left.Columns()
	}
	return slices.Concat(n.Left.Columns(), n.Right.Columns())
}

// Columns implements [Node].
func (n *AsOfJoin) Columns() []Column { return slices.Concat(n.Left.Columns(), n.Right.Columns()) }

// Columns implements [Node].
func (n *Aggregate) Columns() []Column { return outputs(nil, n.Keys, n.Aggs) }

// Columns implements [Node].
func (n *Window) Columns() []Column { return outputs(n.Input.Columns(), nil, n.Aggs) }

// Columns implements [Node].
func (n *Distinct) Columns() []Column { return n.Input.Columns() }

// Columns implements [Node].
func (n *DistinctOn) Columns() []Column { return n.Input.Columns() }

// Columns implements [Node].
func (n *SetOp) Columns() []Column { return n.Cols }

// Columns implements [Node].
func (n *Sort) Columns() []Column { return n.Input.Columns() }

// Columns implements [Node].
func (n *Limit) Columns() []Column { return n.Input.Columns() }

// Columns implements [Node].
func (n *Unnest) Columns() []Column { return append(slices.Clip(n.Input.Columns()), n.Col) }

// Columns implements [Node].
func (n *With) Columns() []Column { return n.Body.Columns() }

// Columns implements [Node].
func (n *Recursive) Columns() []Column { return n.Cols }

// Columns implements [Node].
func (n *CTERef) Columns() []Column { return n.Cols }

func outputs(first []Column, items []Item, aggs []Agg) []Column {
	cols := append(make([]Column, 0, len(first)+len(items)+len(aggs)), first...)
	for i := range items {
		cols = append(cols, items[i].Col)
	}
	for i := range aggs {
		cols = append(cols, aggs[i].Col)
	}
	return cols
}

// Output returns the ids of n's columns.
func Output(n Node) ColumnSet {
	switch n := n.(type) {
	case *Filter:
		return Output(n.Input)
	case *Limit:
		return Output(n.Input)
	case *Project:
		var s ColumnSet
		for i := range n.Items {
			s = s.With(n.Items[i].Col.ID)
		}
		return s
	case *Join:
		if n.Kind.LeftOnly() {
			return Output(n.Left)
		}
		return Output(n.Left).Union(Output(n.Right))
	}
	return SetOf(n.Columns()...)
}

// OrderOf returns the [Sort] or [Limit] that orders the answer of a query, and
// its keys; or nil. Only [With]s and at most one [Project] may lie above it.
func OrderOf(root Node) (Node, []SortKey) {
	for projected := false; ; {
		switch n := root.(type) {
		case *With:
			root = n.Body
			continue
		case *Project:
			if !projected {
				root, projected = n.Input, true
				continue
			}
		case *Sort:
			return n, n.Order
		case *Limit:
			if len(n.Order) > 0 {
				return n, n.Order
			}
		}
		return nil, nil
	}
}

package plan

// Mapper says how [Map] replaces the parts of one node. A nil function leaves
// those parts alone.
type Mapper struct {
	// Input is called for each input, left to right, before the expressions.
	Input func(Node) Node
	// Expr is called for each whole expression that the node holds.
	Expr func(*Expr) *Expr
	// Column is called for each column that the node lists as its own,
	// including those that a Project passes on.
	Column func(Column) Column
}

// Map returns n with its own parts replaced, or n itself if none changed. It
// does not recurse.
func Map(n Node, parts Mapper) Node {
	// A call through the interface would move the caller's closures, and all
	// that they capture, to the heap: most of the garbage of every tree walk.
	m := &mapper{Mapper: parts}
	switch n := n.(type) {
	case *Scan:
		return n.rebuild(m)
	case *Values:
		return n.rebuild(m)
	case *Filter:
		return n.rebuild(m)
	case *Project:
		return n.rebuild(m)
	case *Join:
		return n.rebuild(m)
	case *AsOfJoin:
		return n.rebuild(m)
	case *Aggregate:
		return n.rebuild(m)
	case *Window:
		return n.rebuild(m)
	case *Distinct:
		return n.rebuild(m)
	case *DistinctOn:
		return n.rebuild(m)
	case *SetOp:
		return n.rebuild(m)
	case *Sort:
		return n.rebuild(m)
	case *Limit:
		return n.rebuild(m)
	case *Unnest:
		return n.rebuild(m)
	case *With:
		return n.rebuild(m)
	case *Recursive:
		return n.rebuild(m)
	case *CTERef:
		return n.rebuild(m)
	case *FileScan:
		return n.rebuild(m)
	}
	panic("plan.Map does not know the operator " + OperatorName(n))
}

type mapper struct {
	Mapper
	changes int
}

// finish returns a copy of rebuilt if any part has changed, and else n.
func finish[T any, P interface {
	*T
	Node
}](m *mapper, n P, rebuilt T) Node {
	if m.changes == 0 {
		return n
	}
	fresh := new(T)
	*fresh = rebuilt
	return P(fresh)
}

func replace[T comparable](m *mapper, f func(T) T, old T) T {
	if f == nil {
		return old
	}
	replacement := f(old)
	if replacement != old {
		m.changes++
	}
	return replacement
}

// each maps a slice, and copies it only if an element changes.
func each[T any](m *mapper, old []T, f func(T) T) []T {
	if m.Expr == nil && m.Column == nil {
		return old
	}
	out := old
	for i := range old {
		before := m.changes
		if v := f(old[i]); m.changes != before {
			if &out[0] == &old[0] {
				out = append([]T(nil), old...)
			}
			out[i] = v
		}
	}
	return out
}

func (m *mapper) input(n Node) Node      { return replace(m, m.Input, n) }
func (m *mapper) column(c Column) Column { return replace(m, m.Column, c) }

func (m *mapper) expr(e *Expr) *Expr {
	if e == nil {
		return nil
	}
	return replace(m, m.Expr, e)
}

func (m *mapper) columns(cols []Column) []Column {
	if m.Column == nil {
		return cols
	}
	return each(m, cols, m.column)
}

func (m *mapper) exprs(es []*Expr) []*Expr { return each(m, es, m.expr) }

func (m *mapper) items(items []Item) []Item {
	return each(m, items, func(it Item) Item { return Item{Expr: m.expr(it.Expr), Col: m.column(it.Col)} })
}

func (m *mapper) order(keys []SortKey) []SortKey {
	return each(m, keys, func(k SortKey) SortKey { k.Expr = m.expr(k.Expr); return k })
}

func (m *mapper) aggs(aggs []Agg) []Agg {
	return each(m, aggs, func(a Agg) Agg {
		a.Args, a.Filter, a.Partition = m.exprs(a.Args), m.expr(a.Filter), m.exprs(a.Partition)
		a.Order, a.OwnOrder, a.Frame, a.Col = m.order(a.Order), m.order(a.OwnOrder), m.frame(a.Frame), m.column(a.Col)
		return a
	})
}

func (m *mapper) frame(f *Frame) *Frame {
	if f == nil || f.Offset == nil {
		return f
	}
	out := *f
	out.Offset = m.expr(f.Offset)
	return &out
}

func (n *Scan) rebuild(m *mapper) Node {
	return finish(m, n, Scan{n.Table, m.columns(n.Cols), n.Sources})
}

func (n *Values) rebuild(m *mapper) Node {
	return finish(m, n, Values{m.columns(n.Cols), each(m, n.Rows, m.exprs)})
}

func (n *Filter) rebuild(m *mapper) Node {
	return finish(m, n, Filter{m.input(n.Input), m.expr(n.Cond)})
}

func (n *Project) rebuild(m *mapper) Node {
	return finish(m, n, Project{m.input(n.Input), m.items(n.Items)})
}

func (n *Join) rebuild(m *mapper) Node {
	return finish(m, n, Join{n.Kind, m.input(n.Left), m.input(n.Right), m.expr(n.On), n.Lateral})
}

func (n *AsOfJoin) rebuild(m *mapper) Node {
	return finish(m, n, AsOfJoin{m.input(n.Left), m.input(n.Right), m.expr(n.On), m.expr(n.Nearest), n.Outer})
}

func (n *Aggregate) rebuild(m *mapper) Node {
	return finish(m, n, Aggregate{m.input(n.Input), m.items(n.Keys), n.Sets, m.aggs(n.Aggs)})
}

func (n *Window) rebuild(m *mapper) Node {
	return finish(m, n, Window{m.input(n.Input), m.aggs(n.Aggs)})
}

func (n *Distinct) rebuild(m *mapper) Node { return finish(m, n, Distinct{m.input(n.Input)}) }

func (n *DistinctOn) rebuild(m *mapper) Node {
	return finish(m, n, DistinctOn{m.input(n.Input), m.exprs(n.On), m.order(n.Order)})
}

func (n *SetOp) rebuild(m *mapper) Node {
	return finish(m, n, SetOp{n.Kind, n.All, m.input(n.Left), m.input(n.Right), m.columns(n.Cols)})
}

func (n *Sort) rebuild(m *mapper) Node { return finish(m, n, Sort{m.input(n.Input), m.order(n.Order)}) }

func (n *Limit) rebuild(m *mapper) Node {
	return finish(m, n, Limit{m.input(n.Input), m.order(n.Order), n.Count, n.Offset})
}

func (n *Unnest) rebuild(m *mapper) Node {
	return finish(m, n, Unnest{m.input(n.Input), m.expr(n.List), m.column(n.Col)})
}

func (n *With) rebuild(m *mapper) Node {
	return finish(m, n, With{n.ID, n.Name, n.Mode, m.input(n.Def), m.input(n.Body), n.Pushed})
}

func (n *Recursive) rebuild(m *mapper) Node {
	return finish(m, n, Recursive{n.ID, n.Name, n.All, m.input(n.Anchor), m.input(n.Step), m.columns(n.Cols)})
}

func (n *CTERef) rebuild(m *mapper) Node { return finish(m, n, CTERef{n.ID, m.columns(n.Cols)}) }

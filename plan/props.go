package plan

import "slices"

// Props is what holds for a node's output on every database.
type Props struct {
	NotNull ColumnSet
	Keys    []UniqueSet
	// MaxOneRow implies that every set of columns is unique.
	MaxOneRow bool
}

// UniqueSet is a set of columns on which no two rows are equal.
type UniqueSet struct {
	Cols ColumnSet
	// NullsRepeat is set if rows with a NULL in Cols may still agree, as
	// under a UNIQUE constraint.
	NullsRepeat bool
}

// Unique reports whether no two rows agree on cols, with NULL equal to NULL.
func (p Props) Unique(cols ColumnSet) bool {
	return p.MaxOneRow || slices.ContainsFunc(p.Keys, func(k UniqueSet) bool {
		return k.Cols.SubsetOf(cols) && (!k.NullsRepeat || k.Cols.SubsetOf(p.NotNull))
	})
}

// UniqueUnlessNull reports whether no two rows are = on cols, which is enough
// for a join on equality.
func (p Props) UniqueUnlessNull(cols ColumnSet) bool {
	return p.MaxOneRow || slices.ContainsFunc(p.Keys, func(k UniqueSet) bool { return k.Cols.SubsetOf(cols) })
}

// Derive computes a node's properties from its inputs and its tables'
// constraints. It knows nothing of outer columns or of the CTE behind a reference.
func Derive(n Node) Props {
	switch n := n.(type) {
	case *Scan:
		return scanProps(n)
	case *Values:
		p := Props{MaxOneRow: len(n.Rows) <= 1}
		for i, c := range n.Cols {
			if !slices.ContainsFunc(n.Rows, func(row []*Expr) bool { return !row[i].NotNull(ColumnSet{}) }) {
				p.NotNull = p.NotNull.With(c.ID)
			}
		}
		return p
	case *Filter:
		p := Derive(n.Input)
		p.NotNull = p.NotNull.Union(rejected(n.Cond, Output(n)))
		return p
	case *Project:
		return projectProps(n.Items, Derive(n.Input))
	case *Join:
		return joinProps(n)
	case *AsOfJoin:
		p := Derive(n.Left)
		if !n.Outer {
			p.NotNull = p.NotNull.Union(Derive(n.Right).NotNull)
		}
		return p
	case *Aggregate:
		return aggregateProps(n)
	case *Window:
		p := Derive(n.Input)
		p.NotNull = p.NotNull.Union(counted(n.Aggs))
		return p
	case *Distinct:
		p := Derive(n.Input)
		p.Keys = append(p.Keys, UniqueSet{Cols: Output(n)})
		return p
	case *DistinctOn:
		return Derive(n.Input)
	case *SetOp:
		return setOpProps(n)
	case *Sort:
		return Derive(n.Input)
	case *Limit:
		p := Derive(n.Input)
		p.MaxOneRow = p.MaxOneRow || n.Count == 0 || n.Count == 1
		return p
	case *Unnest:
		return Props{NotNull: Derive(n.Input).NotNull}
	case *With:
		return Derive(n.Body)
	}
	return Props{}
}

func scanProps(n *Scan) Props {
	var p Props
	for i, name := range n.Sources {
		if j := n.Table.Index(name); j >= 0 && n.Table.Columns[j].NotNull {
			p.NotNull = p.NotNull.With(n.Cols[i].ID)
		}
	}
keys:
	for _, k := range n.Table.Keys {
		set := UniqueSet{NullsRepeat: true}
		for _, name := range k.Columns {
			i := slices.Index(n.Sources, name)
			if i < 0 {
				continue keys
			}
			set.Cols = set.Cols.With(n.Cols[i].ID)
		}
		p.Keys = append(p.Keys, set)
	}
	return p
}

// rejected returns those of cols that are not NULL wherever cond is TRUE.
func rejected(cond *Expr, cols ColumnSet) ColumnSet {
	var out ColumnSet
	if cond == nil {
		return out
	}
	for id := range cond.free.Intersect(cols).All() {
		if cond.Rejects(ColumnSet{}.With(id)) {
			out = out.With(id)
		}
	}
	return out
}

func projectProps(items []Item, in Props) Props {
	p := Props{MaxOneRow: in.MaxOneRow}
	for _, it := range items {
		if it.Expr.NotNull(in.NotNull) {
			p.NotNull = p.NotNull.With(it.Col.ID)
		}
	}
keys:
	for _, k := range in.Keys {
		set := UniqueSet{NullsRepeat: k.NullsRepeat}
		for id := range k.Cols.All() {
			i := slices.IndexFunc(items, func(it Item) bool { return it.Expr.id == id })
			if i < 0 {
				continue keys
			}
			set.Cols = set.Cols.With(items[i].Col.ID)
		}
		p.Keys = append(p.Keys, set)
	}
	return p
}

func joinProps(n *Join) Props {
	left := Derive(n.Left)
	if n.Kind == SemiJoin {
		left.NotNull = left.NotNull.Union(rejected(n.On, Output(n)))
	}
	if n.Kind.LeftOnly() {
		return left
	}
	right := Derive(n.Right)
	p := Props{MaxOneRow: left.MaxOneRow && right.MaxOneRow && n.Kind != FullJoin}
	if n.Kind == InnerJoin {
		p.NotNull = rejected(n.On, Output(n))
	}
	if !n.Kind.PadsLeft() {
		p.NotNull = p.NotNull.Union(left.NotNull)
		if right.UniqueUnlessNull(equated(n.On, Output(n.Right))) {
			p.Keys, p.MaxOneRow = left.Keys, left.MaxOneRow
		}
	}
	if !n.Kind.PadsRight() {
		p.NotNull = p.NotNull.Union(right.NotNull)
		if !n.Lateral && left.UniqueUnlessNull(equated(n.On, Output(n.Left))) {
			p.Keys = append(p.Keys, right.Keys...)
		}
	}
	return p
}

// equated returns the columns of one side that cond sets equal to something
// that the other side fixes.
func equated(cond *Expr, side ColumnSet) ColumnSet {
	var out ColumnSet
	for _, c := range Conjuncts(cond) {
		if c.op != OpEq || c.Volatile() || c.HasSubquery() {
			continue
		}
		for i, a := range c.args {
			if a.op == OpColumn && side.Has(a.id) && !c.args[1-i].free.Intersects(side) {
				out = out.With(a.id)
			}
		}
	}
	return out
}

func aggregateProps(n *Aggregate) Props {
	in := Derive(n.Input)
	p := Props{NotNull: counted(n.Aggs)}
	var keys ColumnSet
	for i, k := range n.Keys {
		keys = keys.With(k.Col.ID)
		if n.InEverySet(i) && k.Expr.NotNull(in.NotNull) {
			p.NotNull = p.NotNull.With(k.Col.ID)
		}
	}
	if len(n.Sets) <= 1 {
		p.Keys, p.MaxOneRow = []UniqueSet{{Cols: keys}}, len(n.Keys) == 0 || in.MaxOneRow
	}
	return p
}

// counted returns the calls that are never NULL.
func counted(aggs []Agg) ColumnSet {
	var out ColumnSet
	for i := range aggs {
		if aggs[i].Func.Info().NeverNull {
			out = out.With(aggs[i].Col.ID)
		}
	}
	return out
}

func setOpProps(n *SetOp) Props {
	var p Props
	left, right := Derive(n.Left).NotNull, Derive(n.Right).NotNull
	leftCols, rightCols := n.Left.Columns(), n.Right.Columns()
	for i, c := range n.Cols {
		l, r := left.Has(leftCols[i].ID), right.Has(rightCols[i].ID)
		if l && r || l && n.Kind != Union || r && n.Kind == Intersect {
			p.NotNull = p.NotNull.With(c.ID)
		}
	}
	if !n.All {
		p.Keys = []UniqueSet{{Cols: Output(n)}}
	}
	return p
}

package plan

import "slices"

// Deterministic reports whether n has one legal answer on every database: it
// has no volatile call, no choice among tied rows, and no choice among equal
// values that are not identical. A CTE that lies outside n counts as fixed.
func Deterministic(n Node) bool {
	ok := !Volatile(n)
	if ok {
		Walk(n, func(n Node) { ok = ok && !chooses(n) })
	}
	return ok
}

// Deterministic reports whether e has one value for each input.
func (e *Expr) Deterministic() bool {
	ok := !e.Volatile()
	e.MapQueries(func(q Node) Node { ok = ok && Deterministic(q); return q })
	return ok
}

// chooses reports whether SQL leaves a decision of this one operator open.
func chooses(n Node) bool {
	switch n := n.(type) {
	case *Limit:
		return n.Count != 0 && (n.Count != NoLimit || n.Offset > 0) && !totalOrder(n.Input, nil, n.Order)
	case *DistinctOn:
		return !totalOrder(n.Input, n.On, n.Order)
	case *AsOfJoin:
		return true
	case *Distinct:
		return !exactColumns(n.Columns())
	case *SetOp:
		return (n.Kind != Union || !n.All) && !exactColumns(n.Cols)
	case *Recursive:
		return !n.All && !exactColumns(n.Cols)
	case *Aggregate:
		return slices.ContainsFunc(n.Keys, func(k Item) bool { return !k.Col.Type.Exact() }) || callsChoose(n.Input, n.Aggs, false)
	case *Window:
		// Identical rows stop being so once one call has numbered them, so each
		// call counts the calls before it as input.
		for i := range n.Aggs {
			if callsChoose(&Window{Input: n.Input, Aggs: n.Aggs[:i]}, n.Aggs[i:i+1], true) {
				return true
			}
		}
	}
	return false
}

func exactColumns(cols []Column) bool {
	return !slices.ContainsFunc(cols, func(c Column) bool { return !c.Type.Exact() })
}

func callsChoose(input Node, aggs []Agg, window bool) bool {
	return slices.ContainsFunc(aggs, func(a Agg) bool {
		if a.Native() {
			return nativeChooses(input, a, window)
		}
		row := a.Func.Info()
		if (row.Extreme || a.Distinct) && !a.Col.Type.Exact() {
			return true
		}
		byPosition := row.Positional() || row.Framed() && a.Frame != nil && a.Frame.Unit == Rows
		return byPosition && !totalOrder(input, a.Partition, a.Order)
	})
}

// totalOrder reports whether rows of input that tie on the keys are identical.
func totalOrder(input Node, partition []*Expr, order []SortKey) bool {
	var keys ColumnSet
	for _, e := range partition {
		keys = keys.With(e.id)
	}
	for _, k := range order {
		keys = keys.With(k.Expr.id)
	}
	return Output(input).SubsetOf(keys) && exactColumns(input.Columns()) || Derive(input).Unique(keys)
}

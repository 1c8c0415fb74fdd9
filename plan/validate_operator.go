package plan

import (
	"fmt"
	"slices"
)

// selfChecking is a leaf whose expressions read its own columns.
type selfChecking interface{ check() error }

// operator checks what is particular to n, whose inputs and expressions are valid.
func (v *validator) operator(n Node, input ColumnSet) {
	switch n := n.(type) {
	case *Scan:
		v.scan(n)
	case *Values:
		for _, row := range n.Rows {
			v.require(slices.EqualFunc(row, n.Cols, func(e *Expr, c Column) bool { return e != nil && e.typ == c.Type }),
				n, "a row does not match the columns")
		}
	case *Filter:
		v.require(isPredicate(n.Cond), n, "the condition is not BOOLEAN")
	case *Project:
		v.project(n, input)
	case *Join:
		v.join(n)
	case *AsOfJoin:
		v.asOf(n)
	case *Aggregate:
		v.aggregate(n)
	case *Window:
		v.require(len(n.Aggs) > 0, n, "there is no call")
		v.calls(n, n.Aggs, true)
	case *Distinct:
		v.require(comparableColumns(n.Columns()), n, "a column cannot be compared")
	case *DistinctOn:
		v.require(len(n.On) > 0 && comparableExprs(n.On...), n, "the keys are missing or cannot be compared")
		v.order(n, n.Order)
	case *SetOp:
		v.require(n.Kind == Union || n.Kind == Intersect || n.Kind == Except, n, "unknown kind")
		v.branches(n, n.Kind == Union && n.All, n.Left, n.Right)
	case *Sort:
		v.require(len(n.Order) > 0, n, "there is no key")
		v.order(n, n.Order)
	case *Limit:
		v.require(n.Count >= NoLimit && n.Offset >= 0, n, "the count or the offset is negative")
		v.order(n, n.Order)
	case *Unnest:
		v.require(n.List != nil && n.List.typ == ListOf(n.Col.Type), n, "the list does not match the column")
	case *With:
		v.require(n.Mode == PlainCTE || n.Mode == Materialized || n.Mode == NotMaterialized, n, "unknown mode")
	case *Recursive:
		v.branches(n, n.All, n.Anchor, n.Step)
	case *CTERef:
		i := slices.IndexFunc(v.visible, func(s cteScope) bool { return s.id == n.ID })
		v.require(i >= 0, n, "the CTE is not in scope")
		v.require(i < 0 || sameTypes(v.visible[i].cols, n.Cols), n, "the columns do not match the CTE's")
	case selfChecking:
		v.fail(n.(Node), n.check())
	default:
		v.require(false, n, "unknown operator")
	}
}

func isPredicate(e *Expr) bool { return e != nil && e.typ == Boolean }

func sameTypes(a, b []Column) bool {
	return slices.EqualFunc(a, b, func(x, y Column) bool { return x.Type == y.Type })
}

func comparableColumns(cols []Column) bool {
	return !slices.ContainsFunc(cols, func(c Column) bool { return !c.Type.Comparable() })
}

func comparableExprs(es ...*Expr) bool {
	return !slices.ContainsFunc(es, func(e *Expr) bool { return e == nil || !e.typ.Comparable() })
}

func (v *validator) order(n Node, keys []SortKey) {
	for _, k := range keys {
		v.require(comparableExprs(k.Expr), n, "a sort key cannot be compared")
	}
}

func (v *validator) branches(n Node, bag bool, left, right Node) {
	cols := n.Columns()
	v.require(sameTypes(cols, left.Columns()) && sameTypes(cols, right.Columns()), n, "the inputs' columns do not match")
	v.require(bag || comparableColumns(cols), n, "a column cannot be compared")
}

func (v *validator) scan(n *Scan) {
	if n.Table == nil || len(n.Sources) != len(n.Cols) {
		v.require(false, n, "the table or a source column is missing")
		return
	}
	for i, name := range n.Sources {
		if j := n.Table.Index(name); j < 0 || n.Table.Columns[j].Type != n.Cols[i].Type {
			v.fail(n, fmt.Errorf("table %s has no column %s of type %s", n.Table.Name, name, n.Cols[i].Type))
		}
	}
}

func (v *validator) project(n *Project, input ColumnSet) {
	var passed ColumnSet
	for _, it := range n.Items {
		switch {
		case it.Expr == nil || it.Expr.typ != it.Col.Type:
			v.fail(n, fmt.Errorf("column %s does not have its expression's type", it.Col))
		case it.Col.ID <= 0 || !it.Passes():
			v.define(n, it.Col)
		case !input.Has(it.Col.ID) || passed.Has(it.Col.ID):
			v.fail(n, fmt.Errorf("column %s needs a new id", it.Col))
		default:
			passed = passed.With(it.Col.ID)
		}
	}
}

func (v *validator) join(n *Join) {
	switch n.Kind {
	case CrossJoin:
		v.require(n.On == nil, n, "a cross join has a condition")
	case InnerJoin, LeftJoin:
		v.require(isPredicate(n.On), n, "the condition is not BOOLEAN")
	case RightJoin, FullJoin, SemiJoin, AntiJoin:
		v.require(isPredicate(n.On), n, "the condition is not BOOLEAN")
		v.require(!n.Lateral, n, "only an inner, left or cross join can be lateral")
	default:
		v.require(false, n, "unknown kind")
	}
}

func (v *validator) asOf(n *AsOfJoin) {
	left, right := Output(n.Left), Output(n.Right)
	across := func(e *Expr) bool {
		a, b := e.args[0].free, e.args[1].free
		return !a.Empty() && a.SubsetOf(left) && !b.Empty() && b.SubsetOf(right)
	}
	v.require(isPredicate(n.On), n, "the condition is not BOOLEAN")
	for _, c := range Conjuncts(n.On) {
		v.require(c.op == OpEq && across(c), n, "a condition is not left = right")
	}
	e := n.Nearest
	v.require(e != nil && e.op.IsComparison() && e.op != OpEq && e.op != OpNe && across(e),
		n, "there is no inequality between left and right")
}

func (v *validator) aggregate(n *Aggregate) {
	v.require(n.Sets == nil || len(n.Sets) > 0, n, "the list of grouping sets is empty")
	for i, k := range n.Keys {
		v.require(comparableExprs(k.Expr) && k.Expr.typ == k.Col.Type, n, "a key cannot be compared, or has the wrong type")
		v.require(n.Sets == nil || slices.ContainsFunc(n.Sets, func(set []int) bool { return slices.Contains(set, i) }),
			n, "a key is in no grouping set")
	}
	for _, set := range n.Sets {
		v.require(!slices.ContainsFunc(set, func(i int) bool { return i < 0 || i >= len(n.Keys) }),
			n, "a grouping set names no key")
	}
	v.calls(n, n.Aggs, false)
}

func (v *validator) calls(n Node, aggs []Agg, window bool) {
	for i := range aggs {
		a := &aggs[i]
		if slices.Contains(a.Args, nil) {
			v.require(false, n, "an argument is missing")
			return
		}
		if _, form, native := a.Func.Native(); native {
			v.require(form != WithinGroup || !window && !a.Distinct && len(a.Order) == 1, n, "WITHIN GROUP needs one key, and no window or DISTINCT")
		} else {
			t, err := a.Func.Type(a.Args...)
			v.fail(n, err)
			v.require(t == a.Col.Type, n, "a column does not have its call's type")
		}
		v.require(!a.IgnoreNulls || v.err == nil && skipsNulls(a), n, "IGNORE NULLS has nothing to skip")
		v.require(a.Filter == nil || isPredicate(a.Filter), n, "a FILTER is not BOOLEAN")
		v.require(!a.Distinct || len(a.Args) > 0 && comparableExprs(a.Args...), n, "DISTINCT has nothing to compare")
		v.require(!a.Func.WindowOnly() || window && !a.Distinct && a.Filter == nil, n, "a window function is used as an aggregate")
		v.require(window || len(a.Partition) == 0 && a.Frame == nil && len(a.OwnOrder) == 0, n, "an aggregate has a window")
		v.require(comparableExprs(a.Partition...), n, "a partition key cannot be compared")
		v.order(n, a.Order)
		v.order(n, a.OwnOrder)
		v.require(len(a.OwnOrder) == 0 || a.Func != Count && a.Func != DenseRank, n, "the function takes no order of its own")
		if a.Frame != nil && v.err == nil {
			v.frame(n, a.Frame, a.Order)
		}
	}
}

// skipsNulls leaves out an offset of 0, on which engines differ.
func skipsNulls(a *Agg) bool {
	if a.Func == Lag || a.Func == Lead {
		return len(a.Args) == 1 || countLiteral(a.Args[1], 1)
	}
	return a.Func.Info().Class == Picking
}

func (v *validator) frame(n Node, f *Frame, order []SortKey) {
	v.require(f.Unit == Rows || f.Unit == Range || f.Unit == Groups, n, "unknown frame unit")
	v.require(slices.Contains([]string{"", "CURRENT ROW", "GROUP", "TIES"}, f.Exclude), n, "unknown frame exclusion")
	v.require(f.Start <= f.End && f.Start >= -Unbounded && f.Start < Unbounded && f.End > -Unbounded && f.End <= Unbounded,
		n, "a frame ends before it starts")
	measurable := len(order) == 1 && (order[0].Expr.typ.Numeric() || order[0].Expr.typ.Kind().Temporal())
	v.require(f.Unit != Range || !f.HasOffset() || measurable, n, "a RANGE offset needs one numeric or temporal order key")
	v.require(f.Offset == nil || f.Unit != Range && f.HasOffset() && f.Offset.typ.Kind() == KindInt,
		n, "a computed offset is no number of rows or groups")
	v.require(f.Unit != Groups || len(order) > 0, n, "a GROUPS frame needs an order")
}

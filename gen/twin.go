package gen

import (
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// mayRepeat reports whether a twin of what was built keeps the case small enough to judge.
func (b *builder) mayRepeat() bool { return !b.readLarge && b.drawn == 0 && b.twins < maxTwins }

// twin returns a copy of r that is the same or differs in one detail, which an
// optimizer that shares work must not overlook.
func (b *builder) twin(r rel) rel {
	b.twins++
	n := b.ids.Copy(r.node)
	// A change could take away a recursion's bound, or make a sum inexact.
	if !b.recursed && !b.inexact && b.chance(50) {
		changed := false
		n = plan.Transform(n, func(n plan.Node) plan.Node {
			if changed || !b.chance(50) {
				return n
			}
			varied := b.varyOperator(n)
			changed = varied != n
			return varied
		})
	}
	out := newRel(n, r.rows)
	for i, c := range r.cols {
		if slices.Contains(r.hot, c) {
			out.hot = append(out.hot, out.cols[i])
		}
	}
	return out
}

func (b *builder) varyOperator(n plan.Node) plan.Node {
	switch n := n.(type) {
	case *plan.Filter:
		return &plan.Filter{Input: n.Input, Cond: b.vary(n.Cond, n.Columns())}
	case *plan.Join:
		c := *n
		switch {
		case n.Kind == plan.SemiJoin:
			c.Kind = plan.AntiJoin
		case n.Kind == plan.LeftJoin && b.may(innerTwin):
			c.Kind = plan.InnerJoin
		case n.On != nil:
			c.On = b.vary(n.On, n.Columns())
		}
		return &c
	case *plan.Project:
		items := slices.Clone(n.Items)
		if it := &items[b.below(len(items))]; !it.Passes() {
			it.Expr = b.vary(it.Expr, n.Input.Columns())
			return &plan.Project{Input: n.Input, Items: items}
		}
	case *plan.Aggregate:
		return &plan.Aggregate{Input: n.Input, Keys: n.Keys, Sets: n.Sets, Aggs: b.varyCall(n.Aggs)}
	case *plan.Window:
		return &plan.Window{Input: n.Input, Aggs: b.varyCall(n.Aggs)}
	case *plan.Limit:
		c := *n
		if c.Order = b.varyOrder(n.Order); len(c.Order) == 0 && c.Count > 1 {
			c.Count--
		}
		return &c
	}
	return n
}

func (b *builder) varyCall(calls []plan.Agg) []plan.Agg {
	if len(calls) == 0 {
		return calls
	}
	calls = slices.Clone(calls)
	switch a := &calls[b.below(len(calls))]; {
	case a.Func == plan.Min:
		a.Func = plan.Max
	case a.Distinct || a.Filter != nil:
		a.Distinct, a.Filter = false, nil
	default:
		a.Order = b.varyOrder(a.Order)
	}
	return calls
}

func (b *builder) varyOrder(order []plan.SortKey) []plan.SortKey {
	order = slices.Clone(order)
	switch {
	case len(order) == 0:
	case b.chance(50):
		order[0].Desc = !order[0].Desc
	default:
		order[0].NullsFirst = !order[0].NullsFirst
	}
	return order
}

// vary changes one comparison, literal or column of e. A new column is one of cols.
func (b *builder) vary(e *plan.Expr, cols []plan.Column) *plan.Expr {
	switch op, args := e.Op(), e.Args(); {
	case op == plan.OpLiteral:
		return b.literal(e.Type())
	case op == plan.OpColumn:
		if c, ok := pickIf(b.choices, cols, func(c plan.Column) bool { return c.Type == e.Type() }); ok {
			return plan.Ref(c)
		}
	case op.IsComparison() && b.chance(50):
		return plan.Call(pick(b.choices, comparisons), args...)
	case op == plan.OpDivide, op == plan.OpNative, op == "substring", op == "add_days": // their constants are chosen with care
	case len(args) > 0:
		args = slices.Clone(args)
		i := b.below(len(args))
		args[i] = b.vary(args[i], cols)
		return e.WithArgs(args...)
	}
	return e
}

package rules

import (
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// repeatable reports whether e has one value for a row, however often it is
// computed: it draws nothing, and its subqueries leave no choice open.
func repeatable(e *plan.Expr) bool {
	if e.Volatile() {
		return false
	}
	ok := true
	e.MapQueries(func(q plan.Node) plan.Node { ok = ok && plan.Deterministic(q); return q })
	return ok
}

// splitConjuncts sorts a predicate's conjuncts by whether they pass a test.
func splitConjuncts(cond *plan.Expr, test func(*plan.Expr) bool) (yes, no []*plan.Expr) {
	for _, e := range plan.Conjuncts(cond) {
		if test(e) {
			yes = append(yes, e)
		} else {
			no = append(no, e)
		}
	}
	return yes, no
}

// filterOver matches a filter directly above an operator of type T.
func filterOver[T plan.Node](n plan.Node) (f *plan.Filter, below T, ok bool) {
	if f, ok = n.(*plan.Filter); ok {
		below, ok = f.Input.(T)
	}
	return f, below, ok
}

// sinkConjuncts moves conjuncts of f below its input, an operator with one
// input of its own. lower returns a conjunct as it reads down there, or nil to
// leave it. The result is nil if none moves.
func sinkConjuncts(f *plan.Filter, lower func(*plan.Expr) *plan.Expr) plan.Node {
	var moved []*plan.Expr
	_, kept := splitConjuncts(f.Cond, func(e *plan.Expr) bool {
		if e = lower(e); e != nil {
			moved = append(moved, e)
		}
		return e != nil
	})
	if len(moved) == 0 {
		return nil
	}
	below := plan.Map(f.Input, plan.Mapper{Input: func(in plan.Node) plan.Node { return plan.Where(in, moved...) }})
	return plan.Where(below, kept...)
}

// sinkUnchanged is sinkConjuncts for an operator that keeps its input's column ids.
func sinkUnchanged(f *plan.Filter, moves func(*plan.Expr) bool) plan.Node {
	return sinkConjuncts(f, func(e *plan.Expr) *plan.Expr {
		if moves(e) {
			return e
		}
		return nil
	})
}

// byPosition maps each of from to a reference to the column at its place in to.
func byPosition(from, to []plan.Column) map[plan.ColumnID]*plan.Expr {
	by := make(map[plan.ColumnID]*plan.Expr, len(from))
	for i, c := range from {
		by[c.ID] = plan.Ref(to[i])
	}
	return by
}

// itemExprs maps the column of each item that computes or renames to its expression.
func itemExprs(items []plan.Item) map[plan.ColumnID]*plan.Expr {
	by := make(map[plan.ColumnID]*plan.Expr, len(items))
	for _, it := range items {
		if !it.Passes() {
			by[it.Col.ID] = it.Expr
		}
	}
	return by
}

// readsItem reports whether e reads an item whose expression passes a test.
func readsItem(e *plan.Expr, items []plan.Item, test func(*plan.Expr) bool) bool {
	return slices.ContainsFunc(items, func(it plan.Item) bool { return e.Free().Has(it.Col.ID) && test(it.Expr) })
}

// bareColumns returns the columns among the expressions.
func bareColumns(exprs []*plan.Expr) plan.ColumnSet {
	var set plan.ColumnSet
	for _, e := range exprs {
		if e.Op() == plan.OpColumn {
			set = set.With(e.Column().ID)
		}
	}
	return set
}

// withInput returns an operator that has one input, with another.
func withInput(n, input plan.Node) plan.Node {
	return plan.Map(n, plan.Mapper{Input: func(plan.Node) plan.Node { return input }})
}

// exactColumns returns n with just these of its columns, in this order.
func exactColumns(n plan.Node, cols []plan.Column) plan.Node {
	if slices.Equal(n.Columns(), cols) {
		return n
	}
	return &plan.Project{Input: n, Items: plan.Pass(cols...)}
}

// cteRefCount counts the references to a CTE in n, in subqueries too.
func cteRefCount(n plan.Node, id plan.CTEID) int {
	count := 0
	plan.Walk(n, func(n plan.Node) {
		if ref, ok := n.(*plan.CTERef); ok && ref.ID == id {
			count++
		}
	})
	return count
}

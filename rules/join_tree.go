package rules

import (
	"github.com/planfuzz/planfuzz/plan"
)

// joinTree is a join and the inner joins below it, taken apart.
type joinTree struct {
	// operands are the leaves, left to right.
	operands []plan.Node
	// subtrees are the operands and the joins below the root, parents first.
	subtrees []plan.Node
	// conjuncts come from all conditions, those of lower joins first.
	conjuncts []*plan.Expr
	// outer is set if the root is an outer join.
	outer bool
}

// flattenJoins takes root apart. The subtree whole, if any, stays one operand.
func flattenJoins(root *plan.Join, whole plan.Node) joinTree {
	t := joinTree{outer: root.Kind.PadsLeft() || root.Kind.PadsRight()}
	t.add(root, whole)
	return t
}

func (t *joinTree) add(join *plan.Join, whole plan.Node) {
	for _, in := range [...]plan.Node{join.Left, join.Right} {
		t.subtrees = append(t.subtrees, in)
		if j, ok := in.(*plan.Join); ok && in != whole && !j.Lateral && (j.Kind == plan.InnerJoin || j.Kind == plan.CrossJoin) {
			t.add(j, whole)
		} else {
			t.operands = append(t.operands, in)
		}
	}
	t.conjuncts = append(t.conjuncts, plan.Conjuncts(join.On)...)
}

// joinAll joins the operands from left to right. A total conjunct goes to the
// first join that has its columns. The fallible ones follow on top, one by one
// and in order, so that each still comes after all that used to protect it.
func joinAll(operands []plan.Node, conjuncts []*plan.Expr) plan.Node {
	fallible, total := splitConjuncts(plan.And(conjuncts...), (*plan.Expr).Fallible)
	out := operands[0]
	for i, right := range operands[1:] {
		var later plan.ColumnSet
		for _, n := range operands[i+2:] {
			later = later.Union(plan.Output(n))
		}
		var on []*plan.Expr
		total, on = splitConjuncts(plan.And(total...), func(e *plan.Expr) bool { return e.Free().Intersects(later) })
		join := &plan.Join{Kind: plan.CrossJoin, Left: out, Right: right}
		if len(on) > 0 {
			join.Kind, join.On = plan.InnerJoin, plan.And(on...)
		}
		out = join
	}
	out = plan.Where(out, total...)
	for _, e := range fallible {
		out = plan.Where(out, e)
	}
	return out
}

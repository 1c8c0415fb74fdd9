package rules

import (
	"slices"

	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
)

// simplifyRule applies algebraic laws. AND and OR distribute and absorb in
// three-valued logic as they do in two-valued; the other laws need more:
//
//	a = a, a = 1 OR a <> 1, a * 0                     -- NULL if a is
//	c IS NULL, above t LEFT JOIN r                    -- true for padding, though c is NOT NULL
//	(random() < 0.5) = (random() < 0.5)               -- two draws
//	SELECT CAST('x' AS INTEGER) IS NULL               -- must still fail
//
// An operand beside one that settles the result, as in x AND false, may go even
// if it can fail: its value is not used.
func simplifyRule() optimizer.Rule {
	return optimizer.Rule{
		Name: "simplify",
		Doc:  "Applies the laws of logic and of NULL, and factors common conjuncts out of OR.",
		Guards: []optimizer.Guard{
			{Name: "not_null", Doc: "A law of two-valued logic gives TRUE or FALSE where a NULL operand gives NULL.", Faults: []string{"K17"}},
			{Name: "not_padded", Doc: "A NOT NULL column is NULL in the rows that an outer join pads.", Faults: []string{"K18"}},
			{Name: "repeatable", Doc: "Two volatile expressions that are written alike have different values."},
			{Name: "total", Doc: "An operand that can fail must not be dropped, or its error is lost."},
		},
		Rewrite: func(c *optimizer.Context, n plan.Node) plan.Node {
			s := simplifier{c, n}
			out := rewriteExprs(n, s.call)
			if f, ok := out.(*plan.Filter); ok && isLiteral(f.Cond) && f.Cond.Value().IsTrue() {
				return f.Input
			}
			return out
		},
	}
}

// simplifier simplifies the expressions of one node.
type simplifier struct {
	c    *optimizer.Context
	node plan.Node
}

func (s simplifier) call(e *plan.Expr) *plan.Expr {
	if f := e.Function(); f != nil && f.Strict && slices.ContainsFunc(e.Args(), isNullLiteral) {
		return nullOf(e.Type())
	}
	switch op, x := e.Op(), e.Arg(0); op {
	case plan.OpAnd, plan.OpOr:
		return s.connective(e)
	case plan.OpNot:
		if x.Op() == plan.OpNot {
			return x.Arg(0)
		}
	case plan.OpCast, plan.OpTryCast:
		if x.Type() == e.Type() {
			return x
		}
	case plan.OpIsNull, plan.OpIsNotNull:
		if s.constrained(x) && s.droppable(x) {
			return plan.BoolLit(op == plan.OpIsNotNull)
		}
	case plan.OpEq, plan.OpLe, plan.OpGe, plan.OpNe, plan.OpLt, plan.OpGt:
		if s.same(x, e.Arg(1)) && s.notNull(x) && s.droppable(x) {
			return plan.BoolLit(op == plan.OpEq || op == plan.OpLe || op == plan.OpGe)
		}
	case plan.OpMul:
		// Only for integers: NaN * 0 is NaN, and -1.0 * 0 is -0.0.
		for i, zero := range e.Args() {
			if other := e.Arg(1 - i); isLiteral(zero) && zero.Value().Identical(plan.Int(0)) && s.notNull(other) && s.droppable(other) {
				return zero
			}
		}
	}
	return e
}

// same reports whether a and b have one value in every row.
func (s simplifier) same(a, b *plan.Expr) bool {
	return a.Equal(b) && s.c.Guard("repeatable", repeatable(a))
}

func (s simplifier) notNull(e *plan.Expr) bool {
	return s.c.Guard("not_null", e.NotNull(s.derivedNotNull()))
}

// constrained reports whether NOT NULL constraints, or the operators below, keep e from being NULL.
func (s simplifier) constrained(e *plan.Expr) bool {
	derived := s.derivedNotNull()
	return e.NotNull(derived.Union(scanned(s.node, declaredNotNull))) && s.c.Guard("not_padded", e.NotNull(derived))
}

func (s simplifier) derivedNotNull() plan.ColumnSet {
	var set plan.ColumnSet
	for _, in := range plan.Inputs(s.node) {
		set = set.Union(plan.Derive(in).NotNull)
	}
	return set
}

// droppable reports whether no error is lost with the operands. A computed
// column counts too: once nothing reads it, it is pruned and no longer fails.
func (s simplifier) droppable(operands ...*plan.Expr) bool {
	return s.c.Guard("total", !slices.ContainsFunc(operands, func(e *plan.Expr) bool {
		if e.Fallible() || e.Free().Empty() && !e.HasSubquery() {
			return e.Fallible()
		}
		stored := !e.HasSubquery() && e.Free().SubsetOf(scanned(s.node, plan.Output))
		return !stored && plan.Fallible(s.c.Root())
	}))
}

func declaredNotNull(scan plan.Node) plan.ColumnSet { return plan.Derive(scan).NotNull }

// scanned collects columns from the scans below n.
func scanned(n plan.Node, pick func(scan plan.Node) plan.ColumnSet) plan.ColumnSet {
	var set plan.ColumnSet
	plan.Walk(n, func(n plan.Node) {
		if _, ok := n.(*plan.Scan); ok {
			set = set.Union(pick(n))
		}
	})
	return set
}

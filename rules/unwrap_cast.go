package rules

import (
	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
)

// unwrapCastRule turns CAST(x AS T) < literal into x < literal, where a scan can
// use it. If the cast keeps every value and their order, and the literal is the
// image of a value of x's type, both comparisons agree. It must refuse these:
//
//	CAST(ts AS DATE) = DATE '2020-01-01'  -- true for a whole day of timestamps
//	CAST(i AS DOUBLE) < 1.4               -- not i < 1
//
// A literal beyond the range of an integer x is replaced by the end of that
// range, and not the comparison by a constant, which would be wrong for NULL.
func unwrapCastRule() optimizer.Rule {
	return optimizer.Rule{
		Name: "unwrap_cast",
		Doc:  "Moves a widening cast from an expression to the literal that it is compared with.",
		Guards: []optimizer.Guard{
			{Name: "lossless", Doc: "A cast that merges values, reorders them or fails changes the comparison.", Faults: []string{"K20"}},
			{Name: "exact_literal", Doc: "A literal that is rounded to the narrower type compares differently."},
		},
		Rewrite: func(c *optimizer.Context, n plan.Node) plan.Node {
			return rewriteExprs(n, func(e *plan.Expr) *plan.Expr {
				if !e.Op().IsComparison() {
					return e
				}
				op, cast, lit := e.Op(), e.Arg(0), e.Arg(1)
				if isLiteral(cast) {
					op, cast, lit = mirrorComparison(op), lit, cast
				}
				if cast.Op() != plan.OpCast && cast.Op() != plan.OpTryCast || !isLiteral(lit) || isNullLiteral(lit) {
					return e
				}
				if out := compareUncast(c, op, cast.Arg(0), lit); out != nil {
					return out
				}
				return e
			})
		},
	}
}

// compareUncast returns x op lit in x's own type, or nil.
func compareUncast(c *optimizer.Context, op plan.Op, x, lit *plan.Expr) *plan.Expr {
	from, to := x.Type(), lit.Type()
	narrow, err := plan.Convert(lit.Value(), from)
	if err != nil {
		if from.Kind() == plan.KindInt && to.Kind() == plan.KindInt {
			return compareBeyondRange(op, x, lit.Value().Int() > 0)
		}
		return nil
	}
	back, err := plan.Convert(narrow, to)
	if err != nil || !from.Comparable() || !c.Guard("lossless", widensInOrder(from, to)) ||
		!c.Guard("exact_literal", to.Compare(back, lit.Value()) == 0) {
		return nil
	}
	return plan.Call(op, x, plan.Lit(narrow, from))
}

// compareBeyondRange compares an integer with a number above, or below, all values of its type.
func compareBeyondRange(op plan.Op, x *plan.Expr, above bool) *plan.Expr {
	least, greatest := x.Type().Range()
	bound, within, beyond := greatest, plan.OpLe, plan.OpGt
	if !above {
		op, bound, within, beyond = mirrorComparison(op), least, plan.OpGe, plan.OpLt
	}
	if op == plan.OpNe || op == plan.OpLt || op == plan.OpLe {
		return plan.Call(within, x, plan.Lit(plan.Int(bound), x.Type()))
	}
	return plan.Call(beyond, x, plan.Lit(plan.Int(bound), x.Type()))
}

// widensInOrder reports whether a cast is total, injective and keeps the order.
func widensInOrder(from, to plan.Type) bool {
	exact := func(t plan.Type) bool { return t.Kind() == plan.KindInt || t.Kind() == plan.KindDecimal }
	if exact(from) && exact(to) {
		_, fromScale := from.Digits()
		_, toScale := to.Digits()
		return toScale >= fromScale && !plan.Cast(nullOf(from), to).Fallible()
	}
	return to == plan.Double && (from == plan.SmallInt || from == plan.Integer) || from == plan.Date && to == plan.Timestamp
}

// mirrorComparison returns the comparison that holds with the operands swapped.
func mirrorComparison(op plan.Op) plan.Op {
	switch op {
	case plan.OpLt:
		return plan.OpGt
	case plan.OpLe:
		return plan.OpGe
	case plan.OpGt:
		return plan.OpLt
	case plan.OpGe:
		return plan.OpLe
	}
	return op
}

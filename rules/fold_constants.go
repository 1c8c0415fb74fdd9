package rules

import (
	"errors"
	"slices"

	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
)

// foldConstantsRule computes calls on literals ahead of time, and cuts the
// branches of CASE and COALESCE that a literal rules out.
//
// A call that fails stays in place, to fail if a row ever reaches it. It takes
// the CASE or COALESCE around it along only as the first argument, which every
// row reaches. This returns 0 for a = 1:
//
//	SELECT CASE WHEN a = 1 THEN 0 ELSE CAST('x' AS INTEGER) END FROM t
func foldConstantsRule() optimizer.Rule {
	return optimizer.Rule{
		Name: "fold_constants",
		Doc:  "Computes calls on literals, and drops the branches that a literal rules out.",
		Guards: []optimizer.Guard{
			{Name: "always_reached", Doc: "A failing constant in a branch raises its error only if a row takes that branch.", Faults: []string{"K19"}},
		},
		Rewrite: func(c *optimizer.Context, n plan.Node) plan.Node {
			return rewriteExprs(n, func(e *plan.Expr) *plan.Expr {
				// Nested values have no literals in most dialects.
				if v, err := constantValue(e); err == nil && e.Type().Kind().Scalar() && e.Type().Holds(v) {
					return plan.Lit(v, e.Type())
				}
				switch e.Op() {
				case plan.OpCase, plan.OpSimpleCase, plan.OpCoalesce:
					return foldBranches(c, e)
				}
				return e
			})
		},
	}
}

// rewriteExprs replaces each call in n's own expressions, from the leaves up.
func rewriteExprs(n plan.Node, f func(*plan.Expr) *plan.Expr) plan.Node {
	switch n.(type) {
	case *plan.Scan, *plan.CTERef, *plan.SetOp, *plan.With, *plan.Recursive, *plan.Distinct:
		return n
	case *plan.AsOfJoin:
		return n // its conditions must keep their form
	}
	return plan.Map(n, plan.Mapper{Expr: func(e *plan.Expr) *plan.Expr { return rewriteCalls(e, f) }})
}

func rewriteCalls(e *plan.Expr, f func(*plan.Expr) *plan.Expr) *plan.Expr {
	if len(e.Args()) == 0 {
		return e
	}
	return f(e.MapArgs(func(a *plan.Expr) *plan.Expr { return rewriteCalls(a, f) }))
}

func isLiteral(e *plan.Expr) bool { return e.Op() == plan.OpLiteral }

func isNullLiteral(e *plan.Expr) bool { return isLiteral(e) && e.Value().IsNull() }

func nullOf(t plan.Type) *plan.Expr { return plan.Lit(plan.Null(), t) }

// constantValue computes a call on literals. Anything else is [plan.ErrUndefined].
func constantValue(e *plan.Expr) (plan.Value, error) {
	if slices.ContainsFunc(e.Args(), func(a *plan.Expr) bool { return !isLiteral(a) }) {
		return plan.Null(), plan.ErrUndefined
	}
	args := make([]plan.Value, len(e.Args()))
	for i, a := range e.Args() {
		args[i] = a.Value()
	}
	return e.Apply(args)
}

func alwaysFails(e *plan.Expr) bool {
	if !e.Fallible() {
		return false
	}
	_, err := constantValue(e)
	return err != nil && !errors.Is(err, plan.ErrUndefined)
}

func foldBranches(c *optimizer.Context, e *plan.Expr) *plan.Expr {
	args := e.Args()
	switch first := args[0]; {
	case !isLiteral(first) || e.Op() == plan.OpSimpleCase:
	case e.Op() == plan.OpCoalesce && !first.Value().IsNull():
		return first
	case e.Op() == plan.OpCoalesce:
		return laterBranches(e, args[1:])
	case first.Value().IsTrue():
		return args[1]
	default:
		return laterBranches(e, args[2:])
	}
	if i := slices.IndexFunc(args, alwaysFails); i >= 0 && c.Guard("always_reached", i == 0) {
		// The smallest expression of e's type that raises the error.
		return plan.Call(plan.OpCase, plan.Call(plan.OpIsNull, args[i]), nullOf(e.Type()), nullOf(e.Type()))
	}
	return e
}

func laterBranches(e *plan.Expr, args []*plan.Expr) *plan.Expr {
	if len(args) == 1 {
		return args[0]
	}
	return e.WithArgs(args...)
}

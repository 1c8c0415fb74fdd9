package scan

import "github.com/planfuzz/planfuzz/plan"

// compute evaluates an expression of a [plan.FileRead], whose column i+1 is row[i].
func compute(e *plan.Expr, row plan.Row) (plan.Value, error) {
	switch e.Op() {
	case plan.OpColumn:
		return row[e.Column().ID-1], nil
	case plan.OpLiteral:
		return e.Value(), nil
	case plan.OpCase:
		return computeCase(e.Args(), row, plan.Value.IsTrue)
	case plan.OpSimpleCase:
		operand, err := compute(e.Arg(0), row)
		if err != nil {
			return operand, err
		}
		return computeCase(e.Args()[1:], row, func(when plan.Value) bool {
			return !operand.IsNull() && e.Arg(0).Type().Compare(operand, when) == 0
		})
	}
	args := make([]plan.Value, len(e.Args()))
	for i, a := range e.Args() {
		v, err := compute(a, row)
		if err != nil || e.Op() == plan.OpCoalesce && !v.IsNull() {
			return v, err
		}
		args[i] = v
	}
	return e.Apply(args)
}

// computeCase evaluates when, then, [when, then..] else, lazily.
func computeCase(args []*plan.Expr, row plan.Row, matches func(plan.Value) bool) (plan.Value, error) {
	for ; len(args) > 1; args = args[2:] {
		when, err := compute(args[0], row)
		if err != nil {
			return when, err
		}
		if matches(when) {
			return compute(args[1], row)
		}
	}
	return compute(args[0], row)
}

// withValues returns e with a literal for each column.
func withValues(e *plan.Expr, row plan.Row) *plan.Expr {
	return e.Transform(func(e *plan.Expr) *plan.Expr {
		if e.Op() != plan.OpColumn {
			return e
		}
		return plan.Lit(row[e.Column().ID-1], e.Type())
	})
}

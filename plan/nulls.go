package plan

import "slices"

// NotNull reports whether e is never NULL, given that these columns are not.
func (e *Expr) NotNull(notNull ColumnSet) bool {
	nullable := func(a *Expr) bool { return !a.NotNull(notNull) }
	switch e.op {
	case OpColumn:
		return notNull.Has(e.id)
	case OpLiteral:
		return !e.value.IsNull()
	case OpExists:
		return true
	case OpCoalesce:
		return slices.ContainsFunc(e.args, func(a *Expr) bool { return !nullable(a) })
	}
	return e.fn != nil && (e.fn.NeverNull || !e.fn.MakesNull && !slices.ContainsFunc(e.args, nullable))
}

// StrictIn reports whether e is NULL whenever all columns of s are.
func (e *Expr) StrictIn(s ColumnSet) bool {
	strict := func(a *Expr) bool { return a.StrictIn(s) }
	switch e.op {
	case OpColumn:
		return s.Has(e.id)
	case OpLiteral:
		return e.value.IsNull()
	case OpIn, OpBetween, OpNullIf:
		return strict(e.args[0])
	case OpAnd, OpOr, OpCoalesce:
		return !slices.ContainsFunc(e.args, func(a *Expr) bool { return !strict(a) })
	}
	return e.fn != nil && e.fn.Strict && slices.ContainsFunc(e.args, strict)
}

// Rejects reports whether the predicate e is never TRUE when all columns of s are NULL.
func (e *Expr) Rejects(s ColumnSet) bool { return e.never(true, s) }

// never reports whether e is never the given truth value when s is all NULL.
func (e *Expr) never(truth bool, s ColumnSet) bool {
	strict := func(a *Expr) bool { return a.StrictIn(s) }
	switch e.op {
	case OpLiteral:
		return !e.value.Identical(Bool(truth))
	case OpNot:
		return e.args[0].never(!truth, s)
	case OpAnd, OpOr:
		if (e.op == OpAnd) == truth {
			return slices.ContainsFunc(e.args, func(a *Expr) bool { return a.never(truth, s) })
		}
		return !slices.ContainsFunc(e.args, func(a *Expr) bool { return !a.never(truth, s) })
	case OpIsNotNull, OpIsNull:
		return (e.op == OpIsNotNull) == truth && strict(e.args[0])
	case OpIsTrue, OpIsNotTrue:
		return (e.op == OpIsTrue) == truth && e.args[0].never(true, s)
	case OpIsFalse, OpIsNotFalse:
		return (e.op == OpIsFalse) == truth && e.args[0].never(false, s)
	case OpBetween:
		return truth && slices.ContainsFunc(e.args, strict) || strict(e)
	case OpAny, OpAll:
		// An empty subquery makes ANY false and ALL true, even for NULL.
		return (e.op == OpAny) == truth && slices.ContainsFunc(e.args, strict)
	}
	return strict(e)
}

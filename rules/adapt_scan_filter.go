package rules

import (
	"slices"

	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
)

// fileFilter rewrites a predicate on a scan's columns into one on a file's.
type fileFilter struct {
	c     *optimizer.Context
	cols  []plan.Column
	items []*plan.Expr // what computes each of cols from the file
	// readsMissing is set once the predicate has read a column that the file lacks.
	readsMissing bool
}

// rewrite returns e in the file's terms, simplified. At the top, which is
// below nothing but AND and OR, it only matters whether e is TRUE.
func (r *fileFilter) rewrite(e *plan.Expr, top bool) *plan.Expr {
	connective := e.Op() == plan.OpAnd || e.Op() == plan.OpOr
	if isColumnPath(e) {
		e = r.column(e)
	} else {
		e = e.MapArgs(func(a *plan.Expr) *plan.Expr { return r.rewrite(a, top && connective) })
	}
	if connective {
		e = junction(e.Op(), e.Args()...)
	} else if e.Op().IsComparison() {
		e = r.compareStored(e)
	}
	if e = foldForFile(e); isNullLiteral(e) && e.Type() == plan.Boolean && r.c.Guard("null_as_false", top) {
		return plan.BoolLit(false)
	}
	return e
}

func (r *fileFilter) column(e *plan.Expr) *plan.Expr {
	if e.Op() == plan.OpField {
		e = foldForFile(adaptedField(r.column(e.Arg(0)), e.Name()))
	} else {
		e = r.items[slices.IndexFunc(r.cols, func(c plan.Column) bool { return c.ID == e.Column().ID })]
	}
	if isLiteral(e) && r.c.Guard("no_default", e.Value().IsNull()) {
		r.readsMissing = true
		return nullOf(e.Type())
	}
	return e
}

// foldForFile computes a call that the file's constant columns have decided.
func foldForFile(e *plan.Expr) *plan.Expr {
	if e.Function() == nil {
		return e
	}
	if e.Function().Strict && !e.Fallible() && slices.ContainsFunc(e.Args(), isNullLiteral) {
		return nullOf(e.Type())
	}
	var args []plan.Value
	for _, a := range e.Args() {
		if !isLiteral(a) {
			return e
		}
		args = append(args, a.Value())
	}
	if v, err := e.Apply(args); err == nil {
		return plan.Lit(v, e.Type())
	}
	return e
}

// compareStored turns CAST(x) < literal into x < literal', which saves a cast
// for each row.
func (r *fileFilter) compareStored(e *plan.Expr) *plan.Expr {
	op, cast, lit, ok := literalComparison(e)
	if !ok || cast.Op() != plan.OpCast || lit.Value().IsNull() {
		return e
	}
	stored := cast.Arg(0)
	if !r.c.Guard("cast_injective", widensInOrder(stored.Type(), cast.Type())) {
		return e
	}
	narrow, err := plan.Convert(lit.Value(), stored.Type())
	if !r.c.Guard("literal_fits", err == nil) {
		return e
	}
	if back, _ := plan.Convert(narrow, lit.Type()); err == nil && !r.c.Guard("literal_exact", plan.Compare(back, lit.Value()) == 0) {
		return e
	}
	return plan.Call(op, stored, plan.Lit(narrow, stored.Type()))
}

// literalComparison reads a comparison as x op lit.
func literalComparison(e *plan.Expr) (op plan.Op, x, lit *plan.Expr, ok bool) {
	if op, x, lit = e.Op(), e.Arg(0), e.Arg(1); isLiteral(x) {
		op, x, lit = mirrorComparison(op), lit, x
	}
	return op, x, lit, isLiteral(lit)
}

package rules

import (
	"slices"

	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
)

// slotGuards are the guards that [slots] asks for.
func slotGuards(own ...optimizer.Guard) []optimizer.Guard {
	return append([]optimizer.Guard{
		{Name: "unconditional", Faults: []string{"D3"}, Doc: "A failing extraction stays in a branch, which only some rows reach."},
		{Name: "cannot_fail", Faults: []string{"D10"}, Doc: "The try form replaces a failing extraction only if no value can fail it, as with text."},
		{Name: "same_conversion", Faults: []string{"D6"}, Doc: "Two extractions of one path share a slot only if their type and failure mode agree."},
	}, own...)
}

// isExtraction reports whether e reads a variant that is a column or a field of one.
func isExtraction(e *plan.Expr) bool {
	return (e.Op() == plan.OpVariantGet || e.Op() == plan.OpTryVariantGet) && isColumnPath(e.Arg(0))
}

// hasExtraction looks for an extraction in e, outside its subqueries.
func hasExtraction(e *plan.Expr) bool {
	return e != nil && (isExtraction(e) || slices.ContainsFunc(e.Args(), hasExtraction))
}

// mover returns what replaces e, or nil to leave it. A conditional expression
// is one that SQL need not compute for each row.
type mover func(e *plan.Expr, conditional bool) *plan.Expr

// offer hands each part of e to move, outermost first, outside subqueries.
func (move mover) offer(e *plan.Expr, conditional bool) *plan.Expr {
	if !hasExtraction(e) {
		return e
	}
	if moved := move(e, conditional); moved != nil {
		return moved
	}
	i := -1
	return e.MapArgs(func(a *plan.Expr) *plan.Expr { i++; return move.offer(a, conditional || maySkipArg(e, i)) })
}

// offerAll offers each expression of an operator that computes all of them for each row.
func (move mover) offerAll(n plan.Node) plan.Node {
	return plan.Map(n, plan.Mapper{Expr: func(e *plan.Expr) *plan.Expr { return move.offer(e, false) }})
}

func maySkipArg(e *plan.Expr, i int) bool {
	switch e.Op() {
	case plan.OpCase, plan.OpSimpleCase, plan.OpCoalesce, plan.OpIn, plan.OpBetween:
		return i > 0
	case plan.OpAnd, plan.OpOr, plan.OpAny, plan.OpAll:
		return true
	}
	return false
}

// slots gathers expressions to compute lower down, each as a new column.
type slots struct {
	c     *optimizer.Context
	items []plan.Item
}

// take returns the slot that computes e, or nil if e must stay. noMoreRows says
// whether the slot sees only rows that e's operator sees; a failing e needs that.
func (s *slots) take(e *plan.Expr, conditional bool, noMoreRows func() bool) *plan.Expr {
	if ref := s.find(e); ref != nil {
		return ref
	}
	if e.Fallible() && (!s.c.Guard("unconditional", !conditional) || noMoreRows != nil && !noMoreRows()) {
		if !isExtraction(e) || !s.c.Guard("cannot_fail", e.Type().Kind() == plan.KindText) {
			return nil
		}
		return s.take(plan.VariantGet(e.Arg(0), e.Name(), e.Type(), true), conditional, noMoreRows)
	}
	col := s.c.IDs().Column("slot", e.Type())
	s.items = append(s.items, plan.Item{Col: col, Expr: e})
	return plan.Ref(col)
}

func (s *slots) find(e *plan.Expr) *plan.Expr {
	for _, it := range s.items {
		if it.Expr.Equal(e) {
			return plan.Ref(it.Col)
		}
		samePath := isExtraction(e) && isExtraction(it.Expr) && e.Name() == it.Expr.Name() && e.Arg(0).Equal(it.Expr.Arg(0))
		if samePath && convertible(it.Col.Type, e.Type()) && s.c.Guard("same_conversion", false) {
			return plan.Cast(plan.Ref(it.Col), e.Type())
		}
	}
	return nil
}

// columnsReadBy returns the columns that the operators' own expressions read.
func columnsReadBy(nodes ...plan.Node) plan.ColumnSet {
	var read plan.ColumnSet
	for _, n := range nodes {
		read = read.Union(columnsRead(plan.Exprs(n)))
	}
	return read
}

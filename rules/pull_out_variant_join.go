package rules

import (
	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
)

// slotSide is one input of a join, with the slots that it is to compute.
type slotSide struct {
	slots
	cols []plan.Column
	// padded: its columns are filled with NULL. preserved: all its rows are output.
	padded, preserved bool
}

// pullOutOfJoin moves the extractions of a join's condition, and of the
// projection above it, to the inputs that own their variants.
func pullOutOfJoin(c *optimizer.Context, p *plan.Project, j *plan.Join) plan.Node {
	left := &slotSide{slots{c: c}, j.Left.Columns(), j.Kind.PadsLeft(), j.Kind.PadsRight()}
	right := &slotSide{slots{c: c}, j.Right.Columns(), j.Kind.PadsRight(), j.Kind.PadsLeft()}
	route := func(inCondition bool) mover {
		return func(e *plan.Expr, conditional bool) *plan.Expr {
			variant, ok := wrappedVariant(e)
			if !ok {
				return nil
			}
			side, col := owningSide(c, variant, left, right)
			if side == nil {
				return nil
			}
			return side.accept(e.Substitute(map[plan.ColumnID]*plan.Expr{variant.ID: plan.Ref(col)}), conditional, inCondition)
		}
	}
	out := route(false).offerAll(p)
	join := *j
	join.On = route(true).offer(j.On, false)
	if len(left.items)+len(right.items) == 0 {
		return nil
	}
	// A lateral right side reads left columns too.
	needed := columnsReadBy(out, &join).Union(plan.Free(j.Right))
	join.Left, join.Right = left.over(j.Left, needed), right.over(j.Right, needed)
	return withInput(out, &join)
}

// owningSide returns the input that has a column, or nil for an outer column.
func owningSide(c *optimizer.Context, want plan.Column, sides ...*slotSide) (*slotSide, plan.Column) {
	for _, side := range sides {
		for _, col := range side.cols {
			alike := col.ID == want.ID || col.Name == want.Name && col.Type == want.Type
			if alike && c.Guard("same_column", col.ID == want.ID) {
				return side, col
			}
		}
	}
	return nil, want
}

func (s *slotSide) accept(e *plan.Expr, conditional, inCondition bool) *plan.Expr {
	if !s.c.Guard("strict", !s.padded || e.StrictIn(e.Free())) {
		return nil
	}
	return s.take(e, conditional, func() bool {
		if outer := s.padded || s.preserved; !s.c.Guard("join_keeps_rows", outer && !inCondition) {
			return false
		}
		return s.c.Guard("preserved_side", s.preserved || !s.padded)
	})
}

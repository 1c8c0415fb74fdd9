package rules

import (
	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/plan"
)

// pushFilterIntoJoinRule moves a conjunct into the one input that it reads:
// every output row that it drops comes from an input row that it drops. One that
// reads both inputs of an inner or cross join becomes part of the condition.
// UNNEST counts as a join of each row with its list.
//
// Dropping an input row must not bring forth another output row, and the
// conjunct now sees rows that find no partner. It must refuse these:
//
//	SELECT * FROM t LEFT JOIN r ON a = c WHERE c IS NULL           -- would pad matched rows
//	SELECT * FROM t ASOF JOIN r ON a >= c WHERE c = 1              -- the next row would match
//	SELECT * FROM t JOIN r ON a = c WHERE CAST(t.s AS INTEGER) > 0 -- fails on an unmatched row
//	SELECT * FROM t, r WHERE random() < 0.5                        -- one draw a pair
func pushFilterIntoJoinRule() optimizer.Rule {
	return optimizer.Rule{
		Name: "push_filter_into_join",
		Doc:  "Moves a filter into an input of a join or UNNEST, or into an inner join's condition.",
		Guards: []optimizer.Guard{
			{Name: "not_padded", Doc: "A row dropped from an input that is padded with NULLs comes back as padding.", Faults: []string{"K3"}},
			{Name: "not_nearest", Doc: "A row dropped from the right of an ASOF join gives way to the next nearest."},
			{Name: "total", Doc: "A conjunct that can fail must not see the rows that the join drops.", Faults: []string{"K11"}},
			{Name: "repeatable", Doc: "A volatile conjunct would draw once for all the pairs that a row is in."},
		},
		Rewrite: func(c *optimizer.Context, n plan.Node) plan.Node {
			f, ok := n.(*plan.Filter)
			if !ok {
				return nil
			}
			switch below := f.Input.(type) {
			case *plan.Join:
				return filterJoin(c, f, below)
			case *plan.AsOfJoin:
				return filterAsOfJoin(c, f, below)
			case *plan.Unnest:
				return sinkUnchanged(f, func(e *plan.Expr) bool { return !e.Free().Has(below.Col.ID) && entersJoin(c, e) })
			}
			return nil
		},
	}
}

func entersJoin(c *optimizer.Context, e *plan.Expr) bool {
	return c.Guard("repeatable", repeatable(e)) && c.Guard("total", !e.Fallible())
}

func filterJoin(c *optimizer.Context, f *plan.Filter, j *plan.Join) plan.Node {
	inner := j.Kind == plan.InnerJoin || j.Kind == plan.CrossJoin
	open := [2]bool{!j.Kind.PadsLeft(), !j.Kind.PadsRight()}
	r := routeConjuncts(f.Cond, j.Left, j.Right, open[leftInput], func(e *plan.Expr, to joinSide) bool {
		if to == bothInputs {
			// A subquery in the condition would run for every pair.
			return inner && !e.HasSubquery() && !e.Volatile() && entersJoin(c, e)
		}
		return c.Guard("not_padded", open[to]) && entersJoin(c, e)
	})
	if r == nil {
		return nil
	}
	out := &plan.Join{Kind: j.Kind, Left: r.left, Right: r.right, On: j.On, Lateral: j.Lateral}
	if len(r.both) > 0 {
		out.Kind, out.On = plan.InnerJoin, plan.And(append(plan.Conjuncts(j.On), r.both...)...)
	}
	return plan.Where(out, r.kept...)
}

func filterAsOfJoin(c *optimizer.Context, f *plan.Filter, j *plan.AsOfJoin) plan.Node {
	r := routeConjuncts(f.Cond, j.Left, j.Right, true, func(e *plan.Expr, to joinSide) bool {
		return to != bothInputs && c.Guard("not_nearest", to == leftInput) && entersJoin(c, e)
	})
	if r == nil {
		return nil
	}
	out := *j
	out.Left, out.Right = r.left, r.right
	return plan.Where(&out, r.kept...)
}

// joinSide says which inputs of a join a conjunct reads.
type joinSide uint8

const (
	leftInput joinSide = iota
	rightInput
	bothInputs
)

// routed is a join's inputs with conjuncts moved onto them, and the other conjuncts.
type routed struct {
	left, right plan.Node
	both, kept  []*plan.Expr
}

// routeConjuncts moves each conjunct to the side that it reads, if moves agrees.
// One that reads neither goes left if preferLeft. The result is nil if none moves.
func routeConjuncts(cond *plan.Expr, left, right plan.Node, preferLeft bool, moves func(*plan.Expr, joinSide) bool) *routed {
	leftCols, rightCols := plan.Output(left), plan.Output(right)
	var moved [3][]*plan.Expr
	yes, kept := splitConjuncts(cond, func(e *plan.Expr) bool {
		to := rightInput
		switch l, r := e.Free().Intersects(leftCols), e.Free().Intersects(rightCols); {
		case l && r:
			to = bothInputs
		case l, !r && preferLeft:
			to = leftInput
		}
		if !moves(e, to) {
			return false
		}
		moved[to] = append(moved[to], e)
		return true
	})
	if len(yes) == 0 {
		return nil
	}
	return &routed{plan.Where(left, moved[leftInput]...), plan.Where(right, moved[rightInput]...), moved[bothInputs], kept}
}

package rules

import (
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// connective simplifies AND or OR.
func (s simplifier) connective(e *plan.Expr) *plan.Expr {
	split, join, decisive := plan.Conjuncts, plan.And, false
	if e.Op() == plan.OpOr {
		split, join, decisive = plan.Disjuncts, plan.Or, true
	}
	all := split(e)
	terms := all[:0]
	for _, t := range all {
		if isLiteral(t) && t.Value().Identical(plan.Bool(decisive)) ||
			slices.ContainsFunc(terms, func(earlier *plan.Expr) bool { return s.opposite(earlier, t) }) && s.notNull(t) && s.droppable(t) {
			return plan.BoolLit(decisive)
		}
		if !s.among(terms, t) {
			terms = append(terms, t)
		}
	}
	if e.Op() == plan.OpOr && len(terms) > 1 {
		if factored := s.factor(terms); factored != nil {
			return factored
		}
	}
	if slices.Equal(terms, e.Args()) {
		return e
	}
	return join(terms...)
}

func (s simplifier) among(terms []*plan.Expr, e *plan.Expr) bool {
	return slices.ContainsFunc(terms, func(t *plan.Expr) bool { return s.same(t, e) })
}

// opposite reports whether a is NOT b. Values are totally ordered, NaN too, so
// that a >= b is NOT a < b.
func (s simplifier) opposite(a, b *plan.Expr) bool {
	switch {
	case a.Op() == plan.OpNot && b.Op() != plan.OpNot:
		return s.same(a.Arg(0), b)
	case b.Op() == plan.OpNot:
		return s.same(a, b.Arg(0))
	}
	negates := func(x, y plan.Op) bool { return a.Op() == x && b.Op() == y || a.Op() == y && b.Op() == x }
	return (negates(plan.OpEq, plan.OpNe) || negates(plan.OpLt, plan.OpGe) || negates(plan.OpGt, plan.OpLe)) &&
		slices.EqualFunc(a.Args(), b.Args(), s.same)
}

// factor turns (p AND a) OR (p AND b) into p AND (a OR b), in which p can become
// a join condition. It returns nil if the disjuncts share nothing.
func (s simplifier) factor(disjuncts []*plan.Expr) *plan.Expr {
	common := plan.Conjuncts(disjuncts[0])
	for _, d := range disjuncts[1:] {
		own := plan.Conjuncts(d)
		if common = slices.DeleteFunc(common, func(e *plan.Expr) bool { return !s.among(own, e) }); len(common) == 0 {
			return nil
		}
	}
	rest := make([]*plan.Expr, len(disjuncts))
	for i, d := range disjuncts {
		_, own := splitConjuncts(d, func(e *plan.Expr) bool { return slices.ContainsFunc(common, e.Equal) })
		rest[i] = plan.And(own...)
	}
	// Where p is NULL, a true b now settles what a failing a did not.
	if !s.droppable(rest...) {
		return nil
	}
	return plan.And(append(common, plan.Or(rest...))...)
}

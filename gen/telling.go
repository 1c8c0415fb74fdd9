package gen

import (
	"slices"

	"github.com/planfuzz/planfuzz/internal/engines/trait"
	"github.com/planfuzz/planfuzz/oracle/eval"
	"github.com/planfuzz/planfuzz/plan"
)

// A conjunct tells if the answer changes without it. An optimizer can do
// what it likes to any other, and no oracle would see it.

// Limits on the work for one case.
const (
	maxRivals   = 3  // other queries
	maxTold     = 10 // conjuncts of each
	tellingRuns = 6  // variants of each
)

// repeatable reports whether two cheap runs of the evaluator can be compared.
func (b *builder) repeatable() bool {
	return !b.calledNative && !b.readLarge && b.drawn == 0 && !b.aim.mayFail
}

func (b *builder) mayTell() bool {
	if b.g.has(trait.Quick) {
		return b.repeatable() && b.may(tellingIfQuick)
	}
	return b.repeatable() && b.may(tellingQuery)
}

// mostTelling chooses among a few queries the one with most conjuncts that tell and fewest that do not, and mends those.
func (g *Generator) mostTelling(best *plan.Case, author *builder, a aim) *plan.Case {
	telling, idle := sortConjuncts(best.Query)
	// Rivals would leave only the close-ups that filter.
	for i := 0; i < maxRivals && telling <= len(idle) && !a.closeUp; i++ {
		rival, b := g.attempt(author.choices, author.db, author.mix, a)
		if rival == nil || !b.repeatable() {
			continue
		}
		if more, fewer := sortConjuncts(rival.Query); merit(more, len(fewer)) > merit(telling, len(idle)) {
			best, author, telling, idle = rival, b, more, fewer
		}
	}
	author.aim.native = false
	mended := best.Query
	for _, i := range idle {
		mended = author.tell(mended, i)
	}
	if mended == best.Query || author.rate(mended) < alive || !g.allows(best.WithQuery(mended)) {
		return best
	}
	return best.WithQuery(mended)
}

// merit counts an idle conjunct for half, or the simplest queries would always win.
func merit(telling, idle int) int { return 2*telling - idle }

// sortConjuncts counts the conjuncts that tell, and returns the numbers of the others.
func sortConjuncts(query plan.Node) (telling int, idle []int) {
	n := min(maxTold, countConjuncts(query))
	if n == 0 {
		return 0, nil
	}
	with := soundRun(query)
	for i := range n {
		if without := soundRun(withConjunct(query, i, always)); with != nil && without != nil && !without.Matches(with.Rows) {
			telling++
		} else {
			idle = append(idle, i)
		}
	}
	return telling, idle
}

func always(plan.Node, *plan.Expr) *plan.Expr { return plan.BoolLit(true) }

// soundRun returns nil if the query fails, or is too large.
func soundRun(query plan.Node) *eval.Outcome {
	if o, err := eval.Run(query, evalLimits); err == nil && o.Failure == eval.NoFailure {
		return o
	}
	return nil
}

// tell returns the query with a variant of conjunct i that tells, if it finds one.
func (b *builder) tell(query plan.Node, i int) plan.Node {
	without := soundRun(withConjunct(query, i, always))
	if without == nil || len(without.Rows) == 0 {
		return query
	}
	// If no rows at all give the same answer, nothing reads them.
	if none := soundRun(withConjunct(query, i, never)); none != nil && without.Matches(none.Rows) {
		return query
	}
	for try := range tellingRuns {
		candidate := withConjunct(query, i, func(host plan.Node, e *plan.Expr) *plan.Expr { return b.variant(host, e, try >= 2) })
		if with := soundRun(candidate); with != nil && len(with.Rows) > 0 && !without.Matches(with.Rows) {
			return candidate
		}
	}
	return query
}

func never(plan.Node, *plan.Expr) *plan.Expr { return plan.BoolLit(false) }

// variant changes a detail of a conjunct, or else writes a new one in its place.
func (b *builder) variant(host plan.Node, e *plan.Expr, anew bool) *plan.Expr {
	var sides []scope
	var cols []plan.Column
	for _, in := range plan.Inputs(host) {
		sides, cols = append(sides, scope{cols: in.Columns()}.own()), append(cols, in.Columns()...)
	}
	if e.HasSubquery() && b.chance(40) {
		return plan.Call(plan.OpNot, e)
	}
	// A subquery and a correlation are there for the optimizer to find.
	local := e.Free().SubsetOf(plan.SetOf(cols...))
	bare := slices.ContainsFunc(sides, func(s scope) bool { return len(s.cols) == 0 })
	switch {
	case !local, len(sides) > 1 && !anew: // another column could lose a side
		return b.vary(e, nil)
	case !anew || bare || e.HasSubquery():
		return b.vary(e, cols)
	case len(sides) > 1:
		return b.link(sides[0], sides[1])
	}
	return b.predicate(sides[0], b.below(2))
}

func countConjuncts(query plan.Node) (n int) {
	mapConjuncts(query, func(_ plan.Node, e *plan.Expr) *plan.Expr { n++; return e })
	return n
}

func withConjunct(query plan.Node, i int, change func(host plan.Node, e *plan.Expr) *plan.Expr) plan.Node {
	return mapConjuncts(query, func(host plan.Node, e *plan.Expr) *plan.Expr {
		if i--; i == -1 {
			// One term for one, so that the others keep their numbers.
			if changed := change(host, e); changed.Op() != plan.OpAnd {
				return changed
			}
		}
		return e
	})
}

// mapConjuncts visits those of filters and joins, from the root down: a lower one cannot tell
// while a higher one lets nothing pass. It leaves alone a recursion, whose conjuncts end it.
func mapConjuncts(n plan.Node, f func(host plan.Node, e *plan.Expr) *plan.Expr) plan.Node {
	_, filters := n.(*plan.Filter)
	_, joins := n.(*plan.Join)
	if _, recurs := n.(*plan.Recursive); recurs {
		return n
	}
	below := func(in plan.Node) plan.Node { return mapConjuncts(in, f) }
	n = plan.Map(n, plan.Mapper{Expr: func(e *plan.Expr) *plan.Expr {
		if filters || joins {
			e = mapTerms(e, func(term *plan.Expr) *plan.Expr { return f(n, term) })
		}
		return e.MapQueries(below)
	}})
	return plan.Map(n, plan.Mapper{Input: below})
}

func mapTerms(e *plan.Expr, f func(*plan.Expr) *plan.Expr) *plan.Expr {
	switch e.Op() {
	case plan.OpLiteral:
		return e
	case plan.OpAnd:
		terms := make([]*plan.Expr, len(e.Args()))
		for i, term := range e.Args() {
			terms[i] = mapTerms(term, f)
		}
		return e.WithArgs(terms...)
	}
	return f(e)
}

package gen

import (
	"github.com/planfuzz/planfuzz/oracle/eval"
	"github.com/planfuzz/planfuzz/plan"
)

// aim is what one case sets out to be. It is fixed before the first attempt,
// so that discarding attempts does not skew the shares.
type aim struct {
	size int
	form plan.Form
	// sources is the most leaves that the plan should have.
	sources                     int
	volatile, recursive, native bool
	closeUp                     bool
	// items and subqueries are how many of each to add to the select list.
	items, subqueries int
	// Some bugs invent rows or lose errors, so a few cases may have either outcome.
	mayBeEmpty, mayFail bool
}

func (g *Generator) newAim(c *choices, db *database, m *mix) aim {
	wants := func(w weight) bool {
		return c.chance(m.share(w.feature, g.usual(w))) || g.levels[w.feature] == favoured
	}
	a := aim{
		size:       oneOf(c, 1, 1, 1, 2, 2, 2, 2, 2, 2, 3, 3, 3, 4, 5) + len(g.opt.Focus)/2,
		recursive:  wants(recursiveQuery),
		mayBeEmpty: c.chance(25),
		mayFail:    g.opt.Dialect == nil && (c.chance(15) || db.mayFail() && c.chance(50)),
	}
	a.volatile = wants(volatileQuery) && g.levels["native"] != favoured && g.levels["large"] != favoured
	// An engine has a fixed cost for each query, which larger ones spread.
	if g.opt.Dialect == nil && a.size > 2 && len(g.opt.Focus) == 0 {
		a.size = min(3, a.size-c.below(2))
	}
	if m.wide {
		a.size += c.below(2)
	}
	a.sources = a.size + 3 + len(g.opt.Focus)
	if a.recursive {
		a.size = (a.size + 1) / 2
	}
	// A close-up has no room for most features in focus, or for those that a run is steered to.
	a.closeUp = !a.volatile && !a.recursive && len(g.opt.Focus) == 0 && m == db.mix && wants(db.closeUpShare())
	if a.closeUp {
		a.sources += 4
	}
	// On a boundary value, a function such as repeat() would exhaust memory.
	a.native = !a.volatile && !db.pool.extreme && (wants(nativeQuery) || isRanked(db.theme) && wants(mixedTypesQuery))
	if !a.volatile && !a.closeUp && c.chance(g.usual(packedQuery)) {
		a.items = c.between(2, g.usual(packedItems))
		a.subqueries = c.below(g.usual(packedSubqueries))
		a.sources += 2 * a.subqueries
	}
	return a
}

// How good an attempt is, before the points for each feature in focus.
const (
	unjudged = iota + 1
	empty
	alive
)

// search returns a case that meets the aim as well as a few attempts can.
func (g *Generator) search(c *choices, db *database, m *mix, form plan.Form) *plan.Case {
	a := g.newAim(c, db, m)
	if a.form = form; form != "" {
		a.volatile = false
		a.recursive = a.recursive && !changesRows(form)
	}
	if a.closeUp {
		m = db.closeUps
	}
	best, author := g.attempt(c, db, m, a)
	if best == nil {
		t := plainTable("t")
		return &plan.Case{Tables: []*plan.Table{t}, Query: new(plan.IDs).Scan(t)}
	}
	// A fuzzer does its own search, and a change could lose the focus.
	if !c.fromBytes && len(g.opt.Focus) == 0 && author.mayTell() {
		best = g.mostTelling(best, author, a)
	}
	return g.hasten(best)
}

// attempt returns the first case that meets the aim, or else the best one, or nil.
func (g *Generator) attempt(c *choices, db *database, m *mix, a aim) (best *plan.Case, author *builder) {
	bestScore, focus := 0, g.opt.Focus
	for range 12 + 24*min(len(focus), 2) {
		b := &builder{choices: c, mix: m, g: g, db: db, aim: a, inexact: db.pool.inexact}
		attempt := b.draft()
		score := 0
		if len(focus) > 0 {
			score = common(plan.Features(attempt), focus)
		}
		if score+alive > bestScore && g.allows(attempt) {
			quality := b.rate(attempt.Query)
			if attempt.Form != a.form {
				quality = min(quality, unjudged)
			}
			if quality > 0 && score+quality > bestScore {
				best, author, bestScore = attempt, b, score+quality
			}
		}
		if bestScore == len(focus)+alive || c.exhausted() {
			break
		}
	}
	return best, author
}

// rate says how much a run of the query can prove. It returns 0 if the oracle
// could misjudge it.
func (b *builder) rate(query plan.Node) int {
	if b.calledNative || b.readLarge {
		// Only the engine's unoptimized run may be there to judge these.
		if !plan.Deterministic(query) {
			return 0
		}
		if b.calledNative {
			return alive
		}
	}
	if b.drawn > 0 && eval.CheckDraws(query) != nil {
		return 0
	}
	if b.sources > b.aim.sources || b.aim.recursive && !b.recursed || b.aim.volatile && b.drawn == 0 {
		return unjudged
	}
	outcome := b.evaluate(query)
	switch {
	case outcome == nil, outcome.Failure == eval.Fails, outcome.Failure == eval.MustFail && !b.aim.mayFail:
		return unjudged
	case len(outcome.Rows) == 0 && !b.aim.mayBeEmpty && outcome.Failure != eval.MustFail:
		return empty
	}
	return alive
}

// The evaluator's limits here are well inside the oracle's own.
var evalLimits = eval.Options{Budget: 24, MaxRows: 200}

// evaluate returns a legal answer, or nil if there are too many to list.
func (b *builder) evaluate(query plan.Node) *eval.Outcome {
	if b.drawn > 0 && b.openSites == 0 { // few rows draw, so the answers are few
		outcome, _ := eval.Run(query, evalLimits)
		return outcome
	}
	answers, err := eval.Enumerate(b.shortened(query), evalLimits)
	if err != nil || !answers.Complete {
		return nil
	}
	var most *eval.Outcome
	for i := range answers.Outcomes {
		o := &answers.Outcomes[i]
		if o.Failure == eval.Fails {
			return o
		}
		if most == nil || len(o.Rows) > len(most.Rows) {
			most = o
		}
	}
	return most
}

// shortened reads each row of a large table once, to keep evaluation cheap.
func (b *builder) shortened(n plan.Node) plan.Node {
	if !b.readLarge {
		return n
	}
	short := *b.db.large
	short.Repeat = 0
	return (&plan.Case{Query: n}).WithTables(&short).Query
}

// closed returns a relation that reads no outer column as a query of its own.
func (b *builder) closed(r rel) plan.Node {
	n := r.node
	for i := len(b.ctes) - 1; i >= 0; i-- {
		n = &plan.With{ID: b.ctes[i].id, Def: b.ctes[i].def.node, Body: n}
	}
	return n
}

// run has no rows if the relation cannot be run.
func (b *builder) run(r rel) *eval.Outcome {
	o, err := eval.Run(b.shortened(b.closed(r)), evalLimits)
	if err != nil {
		return &eval.Outcome{}
	}
	return o
}

// checkedRows is the size above which an operator is rarely empty, and slow to run.
const checkedRows = 48

// lively builds an operator up to three times, until it has rows and raises
// no error. It prefers one that drops some of the rows that it could have.
func (b *builder) lively(build func() rel) rel {
	var r rel
	sources := b.sources
	for range 3 {
		before := b.subqueryCount
		b.sources = sources
		if r = build(); len(b.outer) > 0 || b.inStep {
			break
		}
		// Dialects refuse many subqueries. Dropping the whole attempt would make all of them rare.
		if b.subqueryCount > before && !b.g.allows(b.db.with(b.closed(r))) {
			b.subqueryCount = before
			continue
		}
		if b.calledNative || b.drawn > 0 || b.aim.mayBeEmpty || b.sources > b.aim.sources || r.rows > checkedRows {
			break
		}
		o := b.run(r)
		if o.Failure == eval.MustFail {
			break // the error may lie in a column that goes unused
		}
		if n := len(o.Rows); n > 0 && (n < r.rows || b.chance(45)) {
			if !b.readLarge && b.openSites == 0 {
				r.rows = n
			}
			break
		}
		b.subqueryCount = before
	}
	return r
}

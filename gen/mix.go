package gen

import (
	"maps"
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// production is one alternative of the grammar. The first of a list is the simplest.
type production[F any] struct {
	weight  int
	feature plan.Feature // empty if it needs none
	build   F
}

// menu holds productions with their running total in place of their weight.
type menu[F any] []production[F]

func newMenu[F any](c *choices, l levels, all []production[F]) menu[F] {
	m, total, usual := all[:0], 0, 0
	for _, p := range all {
		usual += p.weight
	}
	for _, p := range all {
		weight := p.weight * oneOf(c, 1, 1, 1, 2, 4)
		switch l[p.feature] {
		case off:
			continue
		case favoured:
			weight += usual / 2
		}
		total += weight
		p.weight = total
		m = append(m, p)
	}
	return m
}

func (m menu[F]) pick(c *choices) F {
	n, i := c.below(m[len(m)-1].weight), 0
	for m[i].weight <= n {
		i++
	}
	return m[i].build
}

// mix is the grammar with the weights that one database gives it.
type mix struct {
	levels
	operators  menu[operator]
	combiners  menu[operator]
	barriers   menu[operator]
	predicates menu[predicate]
	subqueries menu[predicate]
	wrappers   menu[wrapper]
	// onSmall and onLarge are set in the mix for close-ups only.
	onSmall, onLarge menu[unaryOperator]
	// unaries is set in a wide mix only.
	unaries menu[unaryOperator]
	// plain is how many operands in a hundred are bare columns.
	plain int
	// wide is set for the grammar of wide.go.
	wide bool
}

// weighted returns the operators with the target's own weights. Rules over
// planfuzz's plans mostly move one operator past another. Engines have passes
// for the idioms, and a slow one gets more subqueries, which take the most rewriting.
func (g *Generator) weighted() []production[operator] {
	all := operators()
	if g.opt.Dialect == nil {
		all = append(all, []production[operator]{
			{12, "aggregate", (*builder).groupedJoin},
			{12, "cte", (*builder).with},
			{8, "semi_join", (*builder).semiJoin},
			{4, "subquery_in_select", nesting((*builder).subqueryItem)},
			{9, "limit", (*builder).topRows},
		}...)
	}
	for _, p := range idioms() {
		p.weight *= g.usual(idiomFactor)
		all = append(all, p)
	}
	for i, p := range all {
		if slices.Contains(withNeeds(p.feature), "subquery") {
			all[i].weight *= g.usual(subqueryFactor)
		}
	}
	return all
}

func (g *Generator) newMix(c *choices, favour []plan.Feature, wide bool) *mix {
	l := maps.Clone(g.levels)
	dropped := oneOf(c, 15, 35, 60) / g.usual(swarmDivisor)
	for _, f := range swarmed {
		if c.chance(dropped) && l[f] != favoured {
			l[f] = off
		}
	}
	for _, f := range favour {
		if g.levels.on(f) {
			for _, need := range withNeeds(f) {
				l[need] = favoured
			}
		}
	}
	if wide {
		return wideMix(c, l)
	}
	return g.usualMix(c, l)
}

func (g *Generator) usualMix(c *choices, l levels) *mix {
	return &mix{
		levels:     l,
		operators:  newMenu(c, l, g.weighted()),
		combiners:  newMenu(c, l, combiners()),
		barriers:   newMenu(c, l, barriers()),
		predicates: newMenu(c, l, predicates()),
		subqueries: newMenu(c, l, subqueryPredicates()),
		wrappers:   newMenu(c, l, wrappers()),
		plain:      oneOf(c, 95, 90, 80, 60),
	}
}

package gen

import (
	"slices"

	"github.com/planfuzz/planfuzz/plan"
)

// The usual grammar leans to what optimizers are known to match. A wide mix has no
// leanings: its productions weigh alike, and its calls nest, repeat and run long.

func wideMix(c *choices, l levels) *mix {
	return &mix{
		levels:     l,
		operators:  newMenu(c, l, slices.Concat(levelled(operators()), idioms(), wideOperators())),
		unaries:    newMenu(c, l, unaries()),
		combiners:  newMenu(c, l, levelled(combiners())),
		barriers:   newMenu(c, l, levelled(slices.Concat(barriers(), operators()))),
		predicates: newMenu(c, l, levelled(predicates())),
		subqueries: newMenu(c, l, levelled(subqueryPredicates())),
		wrappers:   newMenu(c, l, wrappers()),
		plain:      oneOf(c, 75, 55, 35),
		wide:       true,
	}
}

func wideOperators() []production[operator] {
	return []production[operator]{
		{3, "many_joins", (*builder).longJoin},
		{14, "", unary((*builder).towers)},
		{20, "", (*builder).stack},
	}
}

// widely reports whether to take a turn that only a wide mix has.
func (b *builder) widely(percent int) bool { return b.wide && b.chance(percent) }

// levelled brings the weights of productions close together.
func levelled[F any](all []production[F]) []production[F] {
	for i, p := range all {
		all[i].weight = 3 + p.weight/4
	}
	return all
}

// moreKeys lengthens a list of keys.
func (b *builder) moreKeys(n int) int {
	if n > 0 && b.widely(25) {
		return b.between(3, 4)
	}
	return n
}

// repeatedLiteral returns one that the query has already, since many rewrites ask for equal constants.
func (b *builder) repeatedLiteral(t plan.Type) (*plan.Expr, bool) {
	if !b.widely(25) {
		return nil, false
	}
	return pickIf(b.choices, b.literals, func(e *plan.Expr) bool { return e.Type() == t })
}

// manyLinks joins on three or four keys.
func (b *builder) manyLinks(left, right scope) *plan.Expr {
	links := make([]*plan.Expr, b.between(3, 4))
	for i := range links {
		if x, y := b.across(left, right); b.chance(75) {
			links[i] = plan.Call(plan.OpEq, x, y)
		} else {
			links[i] = b.link(left, right)
		}
	}
	return plan.And(links...)
}

// longJoin joins five to twelve inputs, past the size at which optimizers change their search.
func (b *builder) longJoin(int) rel {
	inputs := oneOf(b.choices, 5, 5, 5, 6, 6, 7, 9, 12)
	b.aim.sources += inputs - 1
	r := b.source()
	for range inputs - 1 {
		r = b.join(b.mostlyInner(outerInChain), r, b.source(), false)
		if len(r.cols) > 8 {
			r = projected(r, plan.Pass(sample(b.choices, r.cols, 5)...))
		}
	}
	return r
}

// Texts on which a prefix, a byte count or a terminator misleads. Letters have one upper case in every engine.
var (
	prefixedTexts = textValues("abcdefgh", "abcdefghi", "abcdefghijkl", "abcdefghijklm", "abcdefghijklz", "abcdefgz")
	foreignTexts  = textValues("é", "É", "aé", "日本", "日", "abcdefgé", "abcdefgè", "z")
	nulTexts      = textValues("a", "a\x00", "a\x00b", "\x00", "")
)

// widenPool replaces most of a pool's texts, and adds integers that leave remainders.
func (s *schemer) widenPool() {
	s.pool.ints = append(s.pool.ints, sample(s.choices, []int64{-7, -3, -1, 0, 3, 5, 6, 7}, s.between(2, 5))...)
	kinds := [][]plan.Value{prefixedTexts, foreignTexts}
	if s.g.says("nul_in_text") {
		kinds = append(kinds, nulTexts)
	}
	if s.hazard != plan.Varchar && s.chance(60) {
		s.pool.texts = slices.Concat(s.pool.texts[:1], sample(s.choices, pick(s.choices, kinds), 3))
	}
}

// filler returns the i-th of a type's literals that match no row, if it has such.
func (b *builder) filler(t plan.Type, i int) *plan.Expr {
	for _, v := range []plan.Value{plan.Int(int64(12 + i)), plan.Days(int64(2 + i))} {
		if converted, err := plan.Convert(v, t); err == nil && t != plan.Boolean {
			return plan.Lit(converted, t)
		}
	}
	return b.literal(t)
}

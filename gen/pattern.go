package gen

import (
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/plan"
)

var (
	patterns = textValues("a", "", "^a", "a$", "^a$", ".*", "a.*", "a|b", "^(a|1)$", "[0-9]", "%", "a%", ".")
	// In these, @ stands for a text.
	patternForms = strings.Fields(`@ ^@$ ^@$ ^@$ ^@ @$ ^(@)$ ^(@|b)$ @|b ^@.* .*@.* (?i)^@$ @% %@ %@% @_`)
)

// pattern returns a regular expression or a LIKE pattern, mostly around a text that e's column holds, in either case.
// Optimizers turn the simple ones into comparisons.
func (b *builder) pattern(e *plan.Expr) *plan.Expr {
	if b.chance(20) {
		return plan.Lit(pick(b.choices, patterns), plan.Varchar)
	}
	for len(e.Args()) > 0 {
		e = e.Arg(0)
	}
	text := pick(b.choices, b.db.pool.texts).Text()
	if held, ok := b.held(e.Column()); ok && held.Type() == plan.Varchar {
		text = held.Value().Text()
	}
	if b.chance(45) {
		text = strings.ToUpper(text)
	}
	return plan.Lit(plan.Text(strings.ReplaceAll(pick(b.choices, patternForms), "@", text)), plan.Varchar)
}

func isMatcher(f engine.Function) bool {
	return f.Result == plan.Boolean && slices.Equal(f.Params, []plan.Type{plan.Varchar, plan.Varchar}) && isRewritten(f)
}

// matches tries several patterns on the hot column, which is a text: with LIKE, and with the engine's own ways to match.
func (b *builder) matches(in rel) rel {
	s := in.own()
	s.terms = []*plan.Expr{b.mayRecast(plan.Ref(in.hot[0]), idleCastOfText)}
	items := plan.Pass(in.hot[0])
	for range b.between(4, 7) {
		f, ok := pickIf(b.choices, b.g.natives.scalars[plan.Varchar], isMatcher)
		if ok && b.aim.native && b.on("fallible") {
			items = append(items, b.item(b.call(f.Name, f.Result, s.terms[0], b.pattern(s.terms[0]))))
		} else if b.on("like") {
			items = append(items, b.item(b.like(s, 0)))
		}
	}
	return projected(in, items)
}

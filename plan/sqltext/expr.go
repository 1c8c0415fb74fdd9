package sqltext

import (
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/plan"
)

// role says how much of an expression's type matters where it stands.
type role uint8

const (
	// typed needs the plan's type.
	typed role = iota
	// beside is typed, next to an operand from which a literal can take its type.
	beside
	// passed is handed on, so a cast of an inexact result can wait for its use.
	passed
	// shown is part of the answer, where integers count by value.
	shown
	// compared needs only the value.
	compared
)

// precedence is coarser than any engine's: where they differ, there are parentheses.
type precedence uint8

const (
	precLoose precedence = iota
	precNot
	precCompare
	precAdd
	precMul
	precSign
	precAtom
)

// phrase is a spelled expression.
type phrase struct {
	text string
	prec precedence
	// inexact is set if the engine's type for it is not the plan's.
	inexact bool
}

func atom(text string) phrase { return phrase{text: text, prec: precAtom} }

// within returns the text as an operand that must bind at least that tightly.
func (ph phrase) within(least precedence) string {
	if ph.prec < least {
		return "(" + ph.text + ")"
	}
	return ph.text
}

func (s *scope) expr(e *plan.Expr, as role) phrase { return s.settle(s.natural(e, as), e.Type(), as) }

// settle casts an inexact result where the role needs its type.
func (s *scope) settle(ph phrase, t plan.Type, as role) phrase {
	omitted := s.omit.callCasts && s.omit.integerTypes
	if ph.inexact && as <= beside && !omitted {
		return atom(s.castText("CAST", ph.text, t))
	}
	return ph
}

// natural spells e without a cast to mend its type.
func (s *scope) natural(e *plan.Expr, as role) phrase {
	switch e.Op() {
	case plan.OpColumn:
		return s.column(e.Column().ID, as)
	case plan.OpLiteral:
		return s.literal(e.Value(), e.Type(), as)
	case plan.OpAnd, plan.OpOr:
		terms, word := s.terms(e)
		return phrase{text: strings.Join(terms, " "+word+" "), prec: precLoose}
	case plan.OpNot:
		return s.negation(e.Arg(0))
	case plan.OpIn, plan.OpBetween, plan.OpLike, plan.OpAny, plan.OpAll:
		return s.membership(e, "")
	case plan.OpScalar:
		return atom(s.subquery(e, typed))
	case plan.OpExists:
		return phrase{text: "EXISTS " + s.subquery(e, shown), prec: precCompare}
	case plan.OpCase, plan.OpSimpleCase:
		return s.branches(e)
	case plan.OpCoalesce:
		return atom("coalesce(" + texts(s.operands(e.Args(), beside)) + ")")
	case plan.OpNative:
		return s.native(e)
	case plan.OpCast, plan.OpTryCast:
		return s.cast(e)
	case plan.OpStruct, plan.OpList, plan.OpField, plan.OpVariantGet, plan.OpTryVariantGet:
		return s.nestedValue(e)
	}
	return s.function(e)
}

func texts(phrases []phrase) string {
	return joined(phrases, func(ph phrase) string { return ph.text })
}

// operands spells expressions of one type. If all are literals, the first has that type.
func (s *scope) operands(args []*plan.Expr, as role) []phrase {
	anchored := slices.ContainsFunc(args, func(a *plan.Expr) bool { return a.Op() != plan.OpLiteral })
	phrases := make([]phrase, len(args))
	for i, a := range args {
		switch {
		case a.Op() == plan.OpLiteral && anchored:
			phrases[i] = s.literalOperand(a, as)
		case a.Op() == plan.OpLiteral && i > 0:
			phrases[i] = s.expr(a, as)
		case a.Op() != plan.OpLiteral && as == compared:
			phrases[i] = s.expr(a, passed)
		default:
			phrases[i] = s.expr(a, typed)
		}
	}
	return phrases
}

// argument spells an argument whose type picks among a function's overloads.
func (s *scope) argument(e *plan.Expr) string {
	if e.Op() == plan.OpLiteral && e.Type() == plan.Varchar && (!s.omit.textCasts || isNull(e)) {
		return s.key(e)
	}
	return s.expr(e, typed).text
}

func (s *scope) terms(e *plan.Expr) (terms []string, word string) {
	terms = spelled(e.Args(), func(a *plan.Expr) string { return s.expr(a, typed).within(precNot) })
	if e.Op() == plan.OpAnd {
		return terms, "AND"
	}
	return terms, "OR"
}

func (s *scope) negation(e *plan.Expr) phrase {
	switch op := e.Op(); {
	case op == plan.OpIn, op == plan.OpBetween, op == plan.OpLike, op == plan.OpAny && e.Comparison() == plan.OpEq:
		return s.membership(e, "NOT ")
	case op == plan.OpExists:
		return phrase{text: "NOT " + s.expr(e, typed).text, prec: precNot}
	}
	return phrase{text: "NOT " + s.expr(e, typed).within(precAtom), prec: precNot}
}

// membership spells the predicates that take NOT in their middle, and ANY and ALL.
func (s *scope) membership(e *plan.Expr, not string) phrase {
	var text string
	switch e.Op() {
	case plan.OpIn:
		args := s.operands(e.Args(), compared)
		items := texts(args[1:])
		if len(args) == 2 && e.Arg(1).Op() == plan.OpScalar {
			// Parsers read x IN ((SELECT ..)) as IN over the subquery's rows.
			items = s.castText("CAST", items, e.Arg(1).Type())
		}
		text = args[0].within(precAdd) + " " + not + "IN (" + items + ")"
	case plan.OpBetween:
		args := s.operands(e.Args(), compared)
		text = args[0].within(precAdd) + " " + not + "BETWEEN " + args[1].within(precAdd) + " AND " + args[2].within(precAdd)
	case plan.OpLike:
		pattern := e.Arg(1)
		if v := pattern.Value(); s.likeEscapes && strings.Contains(v.Text(), `\`) {
			pattern = plan.Lit(plan.Text(strings.ReplaceAll(v.Text(), `\`, `\\`)), plan.Varchar)
		}
		text = s.expr(e.Arg(0), typed).within(precAtom) + " " + not + "LIKE " + s.expr(pattern, typed).within(precAtom)
	default:
		text = joined(e.Args(), func(a *plan.Expr) string { return s.expr(a, typed).within(precAdd) })
		if len(e.Args()) > 1 {
			text = "(" + text + ")"
		}
		word := string(e.Comparison()) + " " + strings.ToUpper(string(e.Op()))
		if word == "= ANY" {
			word = not + "IN"
		}
		text += " " + word + " " + s.subquery(e, typed)
	}
	return phrase{text: text, prec: precCompare}
}

func (s *scope) subquery(e *plan.Expr, as role) string {
	use, outer := purpose{as: as}, s
	// With no outer column to read, a subquery may hide the names around it.
	if use.correlated = !plan.Free(e.Query()).Empty(); !use.correlated && s.anywhere {
		outer = nil
	}
	text, _ := s.query(s.lower(e.Query()), outer, use)
	return parenthesize(text)
}

func (s *scope) branches(e *plan.Expr) phrase {
	args, head := e.Args(), "CASE"
	var tests, results []*plan.Expr
	if e.Op() == plan.OpSimpleCase {
		tests, args = append(tests, args[0]), args[1:]
	}
	for i := 0; i+1 < len(args); i += 2 {
		tests, results = append(tests, args[i]), append(results, args[i+1])
	}
	last := args[len(args)-1]
	hasElse := last.Op() != plan.OpLiteral || !last.Value().IsNull()
	if hasElse {
		results = append(results, last)
	}
	whens, thens := s.operands(tests, compared), s.operands(results, beside)
	if e.Op() == plan.OpSimpleCase {
		head, whens = head+" "+whens[0].within(precAdd), whens[1:]
	}
	var parts []string
	for i, test := range whens {
		parts = append(parts, "WHEN "+test.text+" THEN "+thens[i].text)
	}
	if hasElse {
		parts = append(parts, "ELSE "+thens[len(whens)].text)
	}
	if fits(parts, inlineWidth) {
		return atom(head + " " + strings.Join(parts, " ") + " END")
	}
	return atom(head + indent("\n"+strings.Join(parts, "\n")) + "\nEND")
}

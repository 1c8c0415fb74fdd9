package sqltext

import (
	"slices"
	"strings"

	"github.com/planfuzz/planfuzz/plan"
)

// infixes are the operators that a native call can stand for. They are printed as they stand, so no other name is.
var infixes = []string{
	"=", "<>", "<", "<=", ">", ">=", "IS DISTINCT FROM", "+", "-", "*", "&&", "@>", "<@", "^@",
	"~", "!~", "~*", "!~*", "ILIKE", "NOT ILIKE", "SIMILAR TO", "NOT SIMILAR TO", "GLOB",
}

// native spells a call that only the engine gives a meaning.
func (s *scope) native(e *plan.Expr) phrase {
	name, args := e.Name(), e.Args()
	operator, isOperator := strings.CutPrefix(name, "operator ")
	switch {
	case len(args) == 1 && (name == "cast" || name == "try_cast"):
		return atom(s.castText(strings.ToUpper(name), s.expr(args[0], typed).text, e.Type()))
	case len(args) == 2 && isOperator && slices.Contains(infixes, operator):
		left, right := s.expr(args[0], typed).within(precAtom), s.expr(args[1], typed).within(precAtom)
		return phrase{text: left + " " + operator + " " + right, prec: precLoose}
	}
	return atom(s.nativeName(name) + "(" + joined(args, s.argument) + ")")
}

func (s *scope) nativeName(name string) string {
	if isWords(name, "") {
		return name
	}
	return s.quoted(name)
}

// nativeResult gives an engine's own aggregate the plan's type. A DOUBLE is rounded in the query, since
// no tolerance in comparing answers could undo a filter or a sort on its last bits. The odd constant absorbs
// the noise around zero, and moves results such as 1/128 away from the ties of the rounding.
func (s *scope) nativeResult(call string, t plan.Type) phrase {
	if t == plan.Double {
		call = "CAST(" + call + " + 0.3183 AS REAL)"
	}
	return atom(s.castText("CAST", call, t))
}

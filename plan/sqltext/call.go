package sqltext

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/planfuzz/planfuzz/plan"
)

// respelled returns a table's entry for a call: the one for its first argument's type, or else the general one.
func respelled(table map[string]string, name string, args []*plan.Expr, otherwise string) string {
	if len(args) > 0 {
		if entry, ok := table[name+"("+typeKey(args[0].Type())+")"]; ok {
			return entry
		}
	}
	return cmp.Or(table[name], otherwise)
}

// function spells a call by its template.
func (s *scope) function(e *plan.Expr) phrase {
	name := string(e.Op())
	template := respelled(s.functions, name, e.Args(), e.Function().SQL)
	if template == "" {
		s.fail("%s has no function %s", s.name, name)
	}
	ph := s.applied(e.Op(), template, s.arguments(e))
	ph.inexact = s.inexact[name]
	return s.castCall(name, ph, e.Type())
}

// applied fills a template, with parentheses around the arguments that need them.
func (s *scope) applied(op plan.Op, template string, args []phrase) phrase {
	prec, operand := s.binding(op, template)
	var text strings.Builder
	for {
		before, i, after := cutPart(template)
		text.WriteString(before)
		if i < 0 {
			return phrase{text: text.String(), prec: prec}
		}
		least := operand
		switch {
		case prec == precAtom && setApart(before, after):
			least = precLoose
		case i == 0 && (prec == precAdd || prec == precMul):
			least = prec
		}
		text.WriteString(args[i].within(least))
		template = after
	}
}

func (s *scope) castCall(name string, call phrase, t plan.Type) phrase {
	if s.castCalls[name] {
		return atom(s.castText("CAST", call.text, t))
	}
	return call
}

// binding returns how tightly a template binds, and how tightly its operands must.
func (s *scope) binding(op plan.Op, format string) (own, operand precedence) {
	if isCall(format) {
		return precAtom, precAtom
	}
	switch op {
	case plan.OpNeg:
		return precSign, precAtom
	case plan.OpAdd, plan.OpSub:
		return precAdd, precMul
	case plan.OpMul, plan.OpDivide, plan.OpDiv, plan.OpMod:
		return precMul, precSign
	case plan.OpIsDistinct, plan.OpIsNotDistinct:
		if s.greedyDistinctFrom {
			return precLoose, precAdd
		}
	}
	if op.IsComparison() || strings.Contains(format, " IS ") {
		return precCompare, precAdd
	}
	return precCompare, precAtom
}

func (s *scope) arguments(e *plan.Expr) []phrase {
	args := e.Args()
	op, decimal := e.Op(), e.Type().Kind() == plan.KindDecimal
	switch op {
	case plan.OpEq, plan.OpNe, plan.OpLt, plan.OpLe, plan.OpGt, plan.OpGe,
		plan.OpIsDistinct, plan.OpIsNotDistinct, plan.OpIsNull, plan.OpIsNotNull:
		return s.operands(args, compared)
	case plan.OpAdd, plan.OpSub, plan.OpMul, plan.OpDivide, plan.OpDiv, plan.OpMod:
		if !decimal && !isNull(args[0]) && !isNull(args[1]) {
			return s.operands(args, beside)
		}
	}
	phrases := make([]phrase, len(args))
	for i, a := range args {
		switch literal := a.Op() == plan.OpLiteral && !isNull(a); {
		case literal && op == plan.OpNeg && s.omit.literalCasts:
			phrases[i] = atom("(" + s.expr(a, typed).text + ")")
		case literal && op == plan.OpNeg:
			phrases[i] = atom(s.key(a)) // A parser would fold the sign into the literal.
		case literal && i > 0 && !decimal && a.Type().Kind() == plan.KindInt && op != plan.OpNullIf && !isNull(args[0]):
			phrases[i] = s.expr(a, compared)
		case literal && i > 0 && op == plan.OpNullIf:
			phrases[i] = s.expr(a, beside)
		default:
			phrases[i] = s.expr(a, typed)
		}
	}
	return phrases
}

func isNull(e *plan.Expr) bool { return e.Op() == plan.OpLiteral && e.Value().IsNull() }

// call spells an aggregate or a window function.
func (s *scope) call(a *plan.Agg, window bool) phrase {
	name, form, native := a.Func.Native()
	inner, after := when(a.Distinct, "DISTINCT ")+strings.Join(s.callArguments(a), ", "), ""
	order := ownOrderOf(a, window)
	switch {
	case len(a.Args) == 0 && a.Func == plan.Count:
		inner = "*"
	case len(order) == 0:
	case form != plan.WithinGroup && (native || !s.withinGroup):
		inner = strings.TrimSpace(inner + s.orderBy(order, s.key))
	case form == plan.WithinGroup || a.Func.Info().Ordered: // No other call can tell.
		after = " WITHIN GROUP (" + strings.TrimSpace(s.orderBy(order, s.key)) + ")"
	}
	inner += when(a.IgnoreNulls && s.nullsInside, " IGNORE NULLS")
	after += when(a.IgnoreNulls && !s.nullsInside, " IGNORE NULLS")
	if a.Filter != nil {
		after += " FILTER (WHERE " + s.expr(a.Filter, typed).text + ")"
	}
	if window {
		after += " OVER (" + s.over(a) + ")"
	}
	if native {
		return s.nativeResult(s.nativeName(name)+"("+inner+")"+after, a.Col.Type)
	}
	text := respelled(s.aggregates, name, a.Args, name) + "(" + inner + ")" + after
	return s.castCall(name, phrase{text, precAtom, s.inexact[name] && a.Col.Type == plan.BigInt}, a.Col.Type)
}

func (s *scope) callArguments(a *plan.Agg) []string {
	_, _, native := a.Func.Native()
	args := make([]string, len(a.Args))
	for i, e := range a.Args {
		switch option := e.Op() == plan.OpLiteral && (i == 1 || a.Func == plan.Ntile); {
		case option && (!native || !isNull(e)): // NULL needs its type to pick an overload
			args[i] = s.expr(e, compared).text
		case i == 0 && s.untypedText:
			args[i] = s.argument(e)
		default:
			args[i] = s.expr(e, typed).text
		}
	}
	if t := respelled(s.argumentTypes, string(a.Func), a.Args, ""); t != "" {
		args[0] = s.castText("CAST", args[0], plan.Type(t))
	}
	return args
}

// ownOrderOf returns the order that is written in the call itself.
func ownOrderOf(a *plan.Agg, window bool) []plan.SortKey {
	if window {
		return a.OwnOrder
	}
	return a.Order
}

func (s *scope) orderBy(keys []plan.SortKey, spell func(*plan.Expr) string) string {
	list := joined(keys, func(k plan.SortKey) string { return spell(k.Expr) + s.direction(k) })
	return when(len(keys) > 0, " ORDER BY ") + list
}

// windowKey spells a key of a window. Few engines take a number there for a position.
func (s *scope) windowKey(e *plan.Expr) string {
	if s.omit.literalCasts && !isNull(e) {
		return s.expr(e, passed).text
	}
	return s.key(e)
}

func (s *scope) over(a *plan.Agg) string {
	text := when(len(a.Partition) > 0, "PARTITION BY ") + joined(a.Partition, s.windowKey) + s.orderBy(a.Order, s.windowKey)
	offset := a.Func == plan.Lag || a.Func == plan.Lead
	if len(a.Order) == 0 && (a.Func.WindowOnly() && s.orderedRanking || offset && s.orderedOffsets) {
		text += " ORDER BY NULL" // Under this order all rows are peers.
	}
	if f := a.Frame; f != nil && a.Func.Info().Framed() {
		text += " " + string(f.Unit) + " BETWEEN " + s.bound(a, f.Start) + " AND " + s.bound(a, f.End) +
			when(f.Exclude != "", " EXCLUDE "+f.Exclude)
	}
	return strings.TrimSpace(text)
}

// countsDays reports whether the call's frame has offsets that are intervals.
func countsDays(a *plan.Agg) bool {
	return a.Frame.Unit == plan.Range && a.Frame.HasOffset() && a.Order[0].Expr.Type().Kind().Temporal()
}

func (s *scope) bound(a *plan.Agg, offset int64) string {
	if offset == 0 {
		return "CURRENT ROW"
	}
	distance := strconv.FormatInt(max(offset, -offset), 10)
	switch {
	case max(offset, -offset) == plan.Unbounded:
		distance = "UNBOUNDED"
	case a.Frame.Offset != nil:
		distance = s.expr(a.Frame.Offset, typed).within(precAtom)
	case countsDays(a):
		distance = "INTERVAL '" + distance + "' DAY"
	}
	if offset < 0 {
		return distance + " PRECEDING"
	}
	return distance + " FOLLOWING"
}

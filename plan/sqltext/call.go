package sqltext

import (
	"strconv"
	"strings"

	"github.com/planfuzz/planfuzz/plan"
)

func (d *syntax) spelling(f *plan.Function) string {
	if format, ok := f.Dialects[d.name]; ok {
		return format
	}
	if f.Op == plan.OpDiv && d.plain {
		return "{0} / {1}"
	}
	if f.Op == plan.OpFloor && d.name == "spark" {
		return "CAST(floor({0}) AS DOUBLE)"
	}
	return f.SQL
}

// function spells a call by its row of the function table.
func (s *scope) function(e *plan.Expr) phrase {
	format := s.spelling(e.Function())
	if format == "" {
		s.fail("%s has no function %s", s.name, e.Op())
	}
	prec, operand := s.binding(e.Op(), format)
	args := s.arguments(e)
	var text strings.Builder
	for {
		head, tail, found := strings.Cut(format, "{")
		text.WriteString(head)
		if !found {
			return phrase{text.String(), prec, s.inexact[string(e.Op())]}
		}
		i, least := tail[0]-'0', operand
		if i == 0 && (prec == precAdd || prec == precMul) {
			least = prec
		}
		text.WriteString(args[i].within(least))
		format = tail[2:]
	}
}

// binding returns how tightly a spelling binds, and how tightly its operands must.
func (s *scope) binding(op plan.Op, format string) (own, operand precedence) {
	if strings.HasSuffix(format, ")") {
		return precAtom, precLoose
	}
	switch op {
	case plan.OpNeg:
		return precSign, precAtom
	case plan.OpAdd, plan.OpSub:
		return precAdd, precMul
	case plan.OpMul, plan.OpDivide, plan.OpDiv, plan.OpMod:
		return precMul, precSign
	case plan.OpIsDistinct, plan.OpIsNotDistinct:
		if s.name == "datafusion" {
			return precLoose, precAdd // Its parser takes all that follows FROM as the operand.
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
	args := make([]string, len(a.Args))
	for i, e := range a.Args {
		as := typed
		if e.Op() == plan.OpLiteral && (i == 1 || a.Func == plan.Ntile) {
			as = compared
		}
		args[i] = s.expr(e, as).text
	}
	inner, within := when(a.Distinct, "DISTINCT ")+strings.Join(args, ", "), ""
	if len(args) == 0 && a.Func == plan.Count {
		inner = "*"
	}
	switch {
	case window || len(args) == 0 || len(a.Order) == 0:
	case s.name != "spark":
		inner += s.orderBy(a.Order)
	case a.Func == plan.StringAgg: // Spark orders no other call, and no other can tell.
		within = " WITHIN GROUP (" + strings.TrimSpace(s.orderBy(a.Order)) + ")"
	}
	text := string(a.Func) + "(" + inner + ")" + within
	if a.Filter != nil {
		text += " FILTER (WHERE " + s.expr(a.Filter, typed).text + ")"
	}
	if window {
		text += " OVER (" + s.over(a) + ")"
	}
	return phrase{text, precAtom, s.inexact[string(a.Func)] && a.Col.Type == plan.BigInt}
}

func (s *scope) orderBy(keys []plan.SortKey) string {
	return when(len(keys) > 0, " ORDER BY ") + joined(keys, func(k plan.SortKey) string { return s.key(k.Expr) + direction(k) })
}

func (s *scope) over(a *plan.Agg) string {
	text := when(len(a.Partition) > 0, "PARTITION BY ") + joined(a.Partition, s.key) + s.orderBy(a.Order)
	if len(a.Order) == 0 && a.Func.WindowOnly() && s.name == "spark" {
		text += " ORDER BY NULL" // Spark wants an order; under this one all rows are peers.
	}
	if f := a.Frame; f != nil && usesFrame(a.Func) {
		text += " " + string(f.Unit) + " BETWEEN " + bound(f.Start) + " AND " + bound(f.End) +
			when(f.Exclude != "", " EXCLUDE "+f.Exclude)
	}
	return strings.TrimSpace(text)
}

// usesFrame is false for the functions that look at the whole partition.
func usesFrame(f plan.AggFunc) bool {
	return !f.WindowOnly() || f == plan.FirstValue || f == plan.LastValue || f == plan.NthValue
}

func bound(offset int64) string {
	distance := strconv.FormatInt(max(offset, -offset), 10)
	if max(offset, -offset) == plan.Unbounded {
		distance = "UNBOUNDED"
	}
	switch {
	case offset < 0:
		return distance + " PRECEDING"
	case offset > 0:
		return distance + " FOLLOWING"
	}
	return "CURRENT ROW"
}

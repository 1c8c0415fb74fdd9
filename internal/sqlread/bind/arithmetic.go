package bind

import (
	"strings"
	"time"

	"github.com/planfuzz/planfuzz/internal/sqlread/syntax"
	"github.com/planfuzz/planfuzz/plan"
)

func (b *binder) arithmetic(op string, x, y value) value {
	switch {
	case op == "+" && y.typ == plan.Date:
		return b.addDays(op, y, x)
	case (op == "+" || op == "-") && x.typ == plan.Date:
		return b.addDays(op, x, y)
	case !numberOrNull(x) || !numberOrNull(y):
		refuse("%s %s %s", x.typ, op, y.typ)
	case b.FloatFractions && (x.bare && x.typ == plan.Double || y.bare && y.typ == plan.Double):
		b.differs("arithmetic on a literal with a fraction")
	}
	t := b.combine(x, y, true)
	if t == nullType {
		t = plan.BigInt
	}
	switch {
	case op == "/" || op == "//" || op == "%":
		return b.division(op, x, y, t)
	case t == tinyInt:
		refuse("arithmetic in TINYINT")
	case t == hugeInt:
		// A wide decimal is undefined, and no error, where a BIGINT would overflow.
		return b.cast(apply(plan.Op(op), b.castAll([]value{x, y}, plan.DecimalOf(38, 0))...), plan.BigInt, false).as(hugeInt)
	case isDecimal(t):
		v := apply(plan.Op(op), b.decimal(x, t), b.decimal(y, t))
		if precision, scale := v.typ.Digits(); precision == 38 && scale > 6 {
			b.hostOnly("decimal arithmetic past 38 digits")
		}
		return v
	}
	return apply(plan.Op(op), b.castAll([]value{x, y}, t)...)
}

func numberOrNull(v value) bool { return isNumber(v.typ) || v.typ == nullType }

// decimal returns an operand of decimal arithmetic, which keeps its own scale.
func (b *binder) decimal(v value, ifNull plan.Type) value {
	if v.typ == nullType {
		return b.cast(v, ifNull, false)
	}
	return b.cast(v, plan.DecimalOf(digits(v.typ)), false)
}

func (b *binder) division(op string, x, y value, t plan.Type) value {
	if op == "//" || isDecimal(t) {
		b.hostOnly("%s %s %s", x.typ, op, y.typ)
	}
	if op == "/" && b.IntegerDivision && isInteger(t) {
		b.differs("the division of integers")
		op = "//"
	}
	switch {
	case op == "/" || op == "//" && !isInteger(t):
		return apply(plan.OpDivide, b.castAll([]value{x, y}, plan.Double)...)
	case !isInteger(t) || t == tinyInt:
		refuse("%s in %s", op, t)
	case op == "//":
		return apply(plan.OpDiv, b.castAll([]value{x, y}, t)...).as(t)
	}
	return apply(plan.OpMod, b.castAll([]value{x, y}, t)...).as(t)
}

func (b *binder) sign(name string, v value) value {
	if v.typ == nullType {
		v = b.cast(v, plan.BigInt, false)
	}
	switch {
	case !isNumber(v.typ) || v.typ == tinyInt:
		refuse("%s of %s", name, v.typ)
	case name == "+":
		return v.as(v.typ)
	case name == "-":
		return apply(plan.OpNeg, v).as(v.typ)
	}
	return apply(plan.OpAbs, v).as(v.typ)
}

func (b *binder) floor(v value) value {
	if !numberOrNull(v) || isDecimal(v.typ) {
		refuse("floor of %s", v.typ)
	}
	if v.typ != plan.Double || b.IntegerFloor {
		b.hostOnly("floor of %s", v.typ)
	}
	return apply(plan.OpFloor, b.cast(v, plan.Double, false))
}

func (b *binder) datePart(part string, v value) value {
	if part = strings.TrimSuffix(part, "s"); part != "year" && part != "month" && part != "day" || !isTime(v.typ) {
		refuse("the %s of a %s", part, v.typ)
	}
	return apply(plan.Op(part), v)
}

func (b *binder) addDays(op string, date, days value) value {
	if !isInteger(days.typ) {
		refuse("DATE %s %s", op, days.typ)
	}
	if !b.AddsDays {
		b.hostOnly("DATE %s %s", op, days.typ)
	}
	if days = b.cast(days, plan.Integer, false); op == "-" {
		days = typed(folded(plan.Call(plan.OpNeg, days.expr)))
	}
	return apply("add_days", date, days)
}

// intervalUnit returns the unit of INTERVAL n DAY, MONTH or YEAR, or "".
func intervalUnit(e *syntax.Expr) string {
	if name := e.Function(); len(e.Arguments) == 1 && (name == "to_days" || name == "to_months" || name == "to_years") {
		return strings.TrimPrefix(name, "to_")
	}
	return ""
}

// addInterval adds constant days to a date, or constant months to a constant date.
func (b *binder) addInterval(op string, date value, interval *syntax.Expr, f *frame) value {
	b.hostOnly("an INTERVAL")
	// The parser writes the count as CAST(trunc(CAST(n AS DOUBLE)) AS INTEGER).
	count := interval.Arguments[0].Expr
	if inner := count.Child; count.Class == "CAST" && inner.Function() == "trunc" && len(inner.Arguments) == 1 {
		count = inner.Arguments[0].Expr
	}
	n, unit := b.expr(count, f).whole("an INTERVAL"), intervalUnit(interval)
	if op == "-" {
		n = -n
	}
	if date.typ != plan.Date || max(n, -n) > 1e6 || unit != "days" && (!date.constant() || date.expr.Value().IsNull()) {
		refuse("an INTERVAL of %s added to this %s", unit, date.typ)
	}
	if unit == "days" {
		return b.cast(b.addDays("+", date, typed(bigint(n))), plan.Timestamp, false)
	}
	if unit == "years" {
		n *= 12
	}
	year, month, day := date.expr.Value().Time().Date()
	last := time.Date(year, month+time.Month(n)+1, 0, 0, 0, 0, 0, time.UTC)
	if last.Year() < 1 || last.Year() > 9999 {
		refuse("a date in the year %d", last.Year())
	}
	return typed(plan.Lit(plan.Micros(last.AddDate(0, 0, min(0, day-last.Day())).UnixMicro()), plan.Timestamp))
}

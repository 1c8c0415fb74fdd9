package sqltext

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/planfuzz/planfuzz/plan"
)

// exactDigits is how many decimal digits survive a trip through a DOUBLE.
const exactDigits = 15

// literal spells a value of type t, as plainly as its role allows.
func (p *printer) literal(v plan.Value, t plan.Type, as role) phrase {
	ph := p.plainLiteral(v, t, as)
	needsCast := p.typedLiterals[typeKey(t)] || t == plan.Varchar && p.unboundText
	if as != compared && !v.IsNull() && needsCast && !strings.HasPrefix(ph.text, "CAST(") {
		return atom(p.castText("CAST", ph.text, t))
	}
	return ph
}

func (p *printer) null(t plan.Type, as role) phrase {
	inferred := (as == beside || as == compared) && (t.Kind().Scalar() || p.adapts) && t.Kind() != plan.KindRanked
	if t != plan.NoCase && (p.omit.nullCasts || inferred && !p.typedLiterals["NULL"]) {
		return atom("NULL")
	}
	return atom(p.castText("CAST", "NULL", t))
}

func (p *printer) plainLiteral(v plan.Value, t plan.Type, as role) phrase {
	switch v.Kind() {
	case plan.KindNull:
		return p.null(t, as)
	case plan.KindBool:
		return atom(strings.ToUpper(v.String()))
	case plan.KindInt, plan.KindDecimal, plan.KindDouble:
		return p.number(v, t, as)
	case plan.KindText:
		if t == plan.NoCase {
			return phrase{text: p.text(v.Text()) + " COLLATE " + p.caseless, prec: precCompare}
		}
		if collation := p.collation(t); collation != "" && as != compared {
			return atom("(" + p.text(v.Text()) + collation + ")")
		}
		return atom(p.text(v.Text()))
	case plan.KindDate, plan.KindTimestamp:
		if !p.dateKeywords || strings.Contains(p.typeName(t), "(") {
			return atom(p.castText("CAST", "'"+v.String()+"'", t))
		}
		return atom(p.typeName(t) + " '" + v.String() + "'")
	case plan.KindRanked:
		return atom(p.castText("CAST", p.text(v.Text()), t))
	case plan.KindStruct:
		fields := t.Fields()
		return atom(p.structText(v.Names(), func(i int) string { return p.literal(v.Items()[i], fields[i].Type, typed).text }))
	case plan.KindList:
		if len(v.Items()) == 0 {
			return atom(p.castText("CAST", fill(p.makeList, ""), t))
		}
		return atom(fill(p.makeList, joined(v.Items(), func(item plan.Value) string {
			return p.literal(item, t.Elem(), typed).text
		})))
	case plan.KindVariant:
		return atom(p.variant(v.Unwrap()))
	}
	p.fail("the value %s has no SQL form", v)
	return atom("NULL")
}

func (p *printer) number(v plan.Value, t plan.Type, as role) phrase {
	digits, kind := v.String(), v.Kind()
	if kind == plan.KindDouble {
		if f := v.Float(); math.IsNaN(f) || math.IsInf(f, 0) || f == 0 && math.Signbit(f) {
			word := strings.NewReplacer("nan", "NaN", "inf", "Infinity").Replace(digits)
			return atom(p.castText("CAST", "'"+word+"'", t))
		}
	}
	suffix, native := p.suffixes[t]
	// A bare fraction is a DECIMAL, except where it is a DOUBLE with no suffix.
	floats := p.suffixes[plan.Double] == ""
	exact := kind == plan.KindInt || len(digits) <= exactDigits && !strings.Contains(digits, "e")
	least, _ := t.Range()
	switch {
	case as == compared && exact && (kind != plan.KindDecimal || !floats),
		as == beside && exact && p.adapts,
		(as == shown || p.bareIntegers) && kind == plan.KindInt,
		p.omit.literalCasts && kind == plan.KindInt && p.omit.integerTypes,
		p.omit.literalCasts && kind == plan.KindDecimal && exact && !floats && v.Scale() > 0:
	case native && kind == plan.KindInt && (v.Int() != least || suffix != ""):
		digits += suffix
	case native && kind == plan.KindDouble:
		digits += when(!strings.Contains(digits, "e") || suffix == "D", suffix)
	case kind == plan.KindInt && p.adapts && t == plan.BigInt && (v.Int() > math.MaxInt32+1 || v.Int() < math.MinInt32):
	case exact:
		return atom(p.castText("CAST", digits, t))
	default:
		return atom(p.castText("CAST", "'"+digits+"'", t))
	}
	if digits[0] == '-' {
		return phrase{text: digits, prec: precSign}
	}
	return atom(digits)
}

// text spells a string on one line: control characters are written by number.
func (p *printer) text(s string) string {
	if !utf8.ValidString(s) {
		p.fail("the text %q is not UTF-8", s)
	}
	var parts []string
	for {
		end := strings.IndexFunc(s, unicode.IsControl)
		if end < 0 {
			end = len(s)
		}
		plain := strings.ReplaceAll(s[:end], "'", "''")
		if p.backslash {
			plain = strings.NewReplacer(`\`, `\\`, `'`, `\'`, "${", `$\u007B`).Replace(s[:end])
		}
		if end == len(s) && parts == nil {
			return "'" + plain + "'"
		}
		if end > 0 {
			parts = append(parts, "'"+plain+"'")
		}
		if end == len(s) {
			return "(" + strings.Join(parts, " || ") + ")"
		}
		r, size := utf8.DecodeRuneInString(s[end:])
		parts, s = append(parts, p.char+"("+strconv.Itoa(int(r))+")"), s[end+size:]
	}
}

// variant spells a VARIANT that holds v.
func (p *printer) variant(v plan.Value) string {
	switch {
	case v.Kind() == plan.KindStruct && len(v.Items()) == 0:
		return p.emptyObject
	case v.Kind() == plan.KindStruct:
		return fill(p.toObject, p.variantMember(v))
	}
	return p.castText("CAST", p.variantMember(v), plan.Variant)
}

// variantMember spells a value that has no type but its kind.
func (p *printer) variantMember(v plan.Value) string {
	t := plan.Variant
	switch v = v.Unwrap(); v.Kind() {
	case plan.KindStruct:
		if len(v.Items()) == 0 {
			return p.variant(v)
		}
		return p.structText(v.Names(), func(i int) string { return p.variantMember(v.Items()[i]) })
	case plan.KindList:
		if len(v.Items()) == 0 {
			return p.literal(v, plan.ListOf(plan.Integer), typed).text
		}
		return fill(p.makeList, joined(v.Items(), func(item plan.Value) string { return p.variant(item.Unwrap()) }))
	case plan.KindInt:
		return v.String()
	case plan.KindDouble:
		t = plan.Double
	case plan.KindDecimal:
		t = plan.DecimalOf(max(18, v.Scale(), len(strconv.FormatInt(v.Int(), 10))), v.Scale())
	case plan.KindDate:
		t = plan.Date
	case plan.KindTimestamp:
		t = plan.Timestamp
	}
	return p.literal(v, t, typed).text
}

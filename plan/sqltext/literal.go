package sqltext

import (
	"fmt"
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
	switch v.Kind() {
	case plan.KindNull:
		if (as == beside || as == compared) && t != plan.NoCase && (t.Kind() < plan.KindStruct || p.adapts) {
			return atom("NULL")
		}
		return atom(p.castText("CAST", "NULL", t))
	case plan.KindBool:
		return atom(strings.ToUpper(v.String()))
	case plan.KindInt, plan.KindDecimal, plan.KindDouble:
		return p.number(v, t, as)
	case plan.KindText:
		if t == plan.NoCase {
			return phrase{text: p.text(v.Text()) + " COLLATE " + p.caseless, prec: precCompare}
		}
		return atom(p.text(v.Text()))
	case plan.KindDate, plan.KindTimestamp:
		if p.plain || strings.Contains(p.typeName(t), "(") {
			return atom(p.castText("CAST", "'"+v.String()+"'", t))
		}
		return atom(p.typeName(t) + " '" + v.String() + "'")
	case plan.KindStruct:
		fields := t.Fields()
		return atom(p.structText(v.Names(), func(i int) string { return p.literal(v.Items()[i], fields[i].Type, typed).text }))
	case plan.KindList:
		if len(v.Items()) == 0 {
			return atom(p.castText("CAST", fmt.Sprintf(p.makeList, ""), t))
		}
		return atom(fmt.Sprintf(p.makeList, joined(v.Items(), func(item plan.Value) string {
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
		as == shown && kind == plan.KindInt:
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
	case v.Kind() == plan.KindStruct && len(v.Items()) == 0 && p.name == "spark":
		return "parse_json('{}')"
	case v.Kind() == plan.KindStruct && len(v.Items()) == 0:
		return "CAST(CAST('{}' AS JSON) AS VARIANT)"
	case v.Kind() == plan.KindStruct:
		return p.wrapObject(p.variantMember(v))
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
		return fmt.Sprintf(p.makeList, joined(v.Items(), func(item plan.Value) string { return p.variant(item.Unwrap()) }))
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

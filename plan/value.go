package plan

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Value is an immutable SQL value. The zero Value is NULL. Compare values
// with [Compare] or [Value.Identical], never with ==.
type Value struct {
	// The compiler keeps a struct in registers only if it has at most four fields.
	_ [0]func()
	tag
	n   int64
	ref *payload
}

type tag struct {
	kind  Kind
	scale uint8
}

type payload struct {
	text  string
	names []string
	items []Value
}

// Row is one row of a table or an answer.
type Row = []Value

// Null returns NULL.
func Null() Value { return Value{} }

// Bool returns a BOOLEAN.
func Bool(b bool) Value {
	if b {
		return Value{tag: tag{kind: KindBool}, n: 1}
	}
	return Value{tag: tag{kind: KindBool}}
}

// Int returns a value of any of the integer types.
func Int(n int64) Value { return Value{tag: tag{kind: KindInt}, n: n} }

// Float returns a DOUBLE.
func Float(f float64) Value { return Value{tag: tag{kind: KindDouble}, n: int64(math.Float64bits(f))} }

// Decimal returns unscaled / 10^scale.
func Decimal(unscaled int64, scale int) Value {
	return Value{tag: tag{KindDecimal, uint8(scale)}, n: unscaled}
}

// Text returns a VARCHAR.
func Text(s string) Value { return Value{tag: tag{kind: KindText}, ref: &payload{text: s}} }

// Days returns the DATE that many days after 1970-01-01.
func Days(n int64) Value { return Value{tag: tag{kind: KindDate}, n: n} }

// Micros returns the TIMESTAMP that many microseconds after 1970-01-01.
func Micros(n int64) Value { return Value{tag: tag{kind: KindTimestamp}, n: n} }

// List returns a list of the items.
func List(items ...Value) Value { return Value{tag: tag{kind: KindList}, ref: &payload{items: items}} }

// Struct returns a struct with one item for each name.
func Struct(names []string, items []Value) Value {
	return Value{tag: tag{kind: KindStruct}, ref: &payload{names: names, items: items}}
}

// Wrap returns v as a VARIANT. A struct becomes an object, whose members have
// no order of their own and so are sorted by name. NULL stays NULL.
func Wrap(v Value) Value {
	if v.kind == KindNull || v.kind == KindVariant {
		return v
	}
	return Value{tag: tag{kind: KindVariant}, ref: &payload{items: []Value{canonical(v)}}}
}

func canonical(v Value) Value {
	if v.kind != KindStruct && v.kind != KindList {
		return v.Unwrap()
	}
	names, items := slices.Sorted(slices.Values(v.Names())), slices.Clone(v.Items())
	for i, name := range names {
		items[i] = v.Member(name)
	}
	for i := range items {
		items[i] = canonical(items[i])
	}
	return Value{tag: tag{kind: v.kind}, ref: &payload{names: names, items: items}}
}

// Opaque returns a value outside the plan's types, known only by its text.
// Engines return these for intervals, blobs, 128-bit numbers and the like.
func Opaque(text string) Value { return Value{tag: tag{kind: KindOpaque}, ref: &payload{text: text}} }

// Kind returns the value's kind.
func (v Value) Kind() Kind { return v.kind }

// IsNull reports whether v is NULL.
func (v Value) IsNull() bool { return v.kind == KindNull }

// IsTrue reports whether v is the boolean TRUE.
func (v Value) IsTrue() bool { return v.kind == KindBool && v.n == 1 }

// IsFalse reports whether v is the boolean FALSE.
func (v Value) IsFalse() bool { return v.kind == KindBool && v.n == 0 }

// Int returns an integer's value, a boolean's 0 or 1, a decimal's unscaled
// value, a date's days, a timestamp's microseconds or a rank.
func (v Value) Int() int64 { return v.n }

// Scale returns a decimal's number of fraction digits.
func (v Value) Scale() int { return int(v.scale) }

// Float returns a number as the nearest DOUBLE.
func (v Value) Float() float64 {
	if v.kind == KindDouble {
		return math.Float64frombits(uint64(v.n))
	}
	return float64(v.n) / math.Pow10(int(v.scale))
}

// Text returns the text of a VARCHAR, or of an opaque or ranked value.
func (v Value) Text() string {
	if v.ref == nil {
		return ""
	}
	return v.ref.text
}

// Time returns a date or a timestamp, in UTC.
func (v Value) Time() time.Time {
	if v.kind == KindDate {
		return time.Unix(v.n*86400, 0).UTC()
	}
	return time.UnixMicro(v.n).UTC()
}

// Items returns a list's elements or a struct's members. Do not modify them.
func (v Value) Items() []Value {
	if v.ref == nil {
		return nil
	}
	return v.ref.items
}

// Names returns a struct's member names. Do not modify them.
func (v Value) Names() []string {
	if v.ref == nil {
		return nil
	}
	return v.ref.names
}

// Member returns the named member of a struct, or NULL if there is none.
func (v Value) Member(name string) Value {
	for i, n := range v.Names() {
		if n == name {
			return v.ref.items[i]
		}
	}
	return Value{}
}

// Unwrap returns what a VARIANT holds, and any other value as it is.
func (v Value) Unwrap() Value {
	if v.kind == KindVariant {
		return v.ref.items[0]
	}
	return v
}

// String shows the value to a person. Text is quoted, so that it cannot be
// taken for NULL or a number.
func (v Value) String() string {
	switch v.kind {
	case KindNull:
		return "NULL"
	case KindText, KindRanked:
		return "'" + strings.ReplaceAll(v.Text(), "'", "''") + "'"
	case KindVariant:
		return v.Unwrap().String()
	case KindStruct, KindList:
		parts := make([]string, len(v.Items()))
		for i, item := range v.Items() {
			parts[i] = item.String()
			if v.kind == KindStruct {
				parts[i] = v.ref.names[i] + ": " + parts[i]
			}
		}
		if v.kind == KindList {
			return "[" + strings.Join(parts, ", ") + "]"
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return v.scalarText()
}

// scalarText is the result of casting a scalar to VARCHAR.
func (v Value) scalarText() string {
	switch v.kind {
	case KindBool:
		return strconv.FormatBool(v.n == 1)
	case KindInt:
		return strconv.FormatInt(v.n, 10)
	case KindDouble:
		return floatText(v.Float())
	case KindDecimal:
		return decimalText(v.n, int(v.scale))
	case KindDate:
		return v.Time().Format(time.DateOnly)
	case KindTimestamp:
		return v.Time().Format("2006-01-02 15:04:05.999999")
	}
	return v.Text()
}

func floatText(f float64) string {
	switch abs := math.Abs(f); {
	case math.IsNaN(f):
		return "nan"
	case math.IsInf(f, 1):
		return "inf"
	case math.IsInf(f, -1):
		return "-inf"
	case abs >= 1e16 || abs != 0 && abs < 1e-4:
		return strconv.FormatFloat(f, 'e', -1, 64)
	}
	s := strconv.FormatFloat(f, 'f', -1, 64)
	if !strings.Contains(s, ".") {
		s += ".0"
	}
	return s
}

func decimalText(unscaled int64, scale int) string {
	digits, negative := strings.CutPrefix(strconv.FormatInt(unscaled, 10), "-")
	if scale > 0 {
		digits = strings.Repeat("0", max(0, scale+1-len(digits))) + digits
		digits = digits[:len(digits)-scale] + "." + digits[len(digits)-scale:]
	}
	if negative {
		return "-" + digits
	}
	return digits
}

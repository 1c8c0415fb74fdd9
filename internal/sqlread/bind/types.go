package bind

import (
	"slices"
	"strconv"
	"strings"

	"github.com/planfuzz/planfuzz/internal/sqlread/syntax"
	"github.com/planfuzz/planfuzz/plan"
)

// The host's types that a plan holds in another one (see [Stored]). The binder
// tracks them, since they decide casts and overflow.
const (
	nullType plan.Type = "NULL"
	tinyInt  plan.Type = "TINYINT"
	hugeInt  plan.Type = "HUGEINT"
)

// integers lists the integer types, narrowest first.
var integers = []plan.Type{tinyInt, plan.SmallInt, plan.Integer, plan.BigInt, hugeInt}

func isInteger(t plan.Type) bool { return slices.Contains(integers, t) }
func isDecimal(t plan.Type) bool { return t.Kind() == plan.KindDecimal }
func isExact(t plan.Type) bool   { return isInteger(t) || isDecimal(t) }
func isNumber(t plan.Type) bool  { return isExact(t) || t == plan.Double }
func isText(t plan.Type) bool    { return t.Kind() == plan.KindText }
func isTime(t plan.Type) bool    { return t == plan.Date || t == plan.Timestamp }
func isNested(t plan.Type) bool  { return t.Kind() == plan.KindStruct || t.Kind() == plan.KindList }

// digits returns the decimal type that holds every value of an exact type.
func digits(t plan.Type) (precision, scale int) {
	if i := slices.Index(integers, t); i >= 0 {
		return []int{3, 5, 10, 19, 38}[i], 0
	}
	return t.Digits()
}

// Stored returns the plan's type for the values of one of the host's.
func Stored(t plan.Type) plan.Type {
	switch {
	case t == nullType:
		return plan.Integer
	case t == tinyInt:
		return plan.SmallInt
	case t == hugeInt:
		return plan.BigInt
	case t.Kind() == plan.KindList:
		return plan.ListOf(Stored(t.Elem()))
	case t.Kind() == plan.KindStruct:
		fields := t.Fields()
		for i := range fields {
			fields[i].Type = Stored(fields[i].Type)
		}
		return plan.StructOf(fields...)
	}
	return t
}

// Agrees reports whether a bound type is the one that the host describes.
// Descriptions omit collations. A decimal's precision may be wider in a plan,
// which leaves undefined the values that would overflow the host's.
func Agrees(bound, described plan.Type) bool {
	switch {
	case bound == described || described == nullType:
		return true
	case bound.Kind() != described.Kind():
		return false
	case isDecimal(bound):
		_, a := bound.Digits()
		_, b := described.Digits()
		return a == b
	case bound.Kind() == plan.KindList:
		return Agrees(bound.Elem(), described.Elem())
	case bound.Kind() == plan.KindStruct:
		return slices.EqualFunc(bound.Fields(), described.Fields(), func(a, b plan.Field) bool { return Agrees(a.Type, b.Type) })
	}
	return isText(bound)
}

// Type reads the name of a type. The result may be one of the host's own, which
// [Stored] maps to a plan's.
func Type(e *syntax.Expr) (t plan.Type, err error) {
	defer catch(&err)
	return typeOf(e), nil
}

func typeOf(e *syntax.Expr) plan.Type {
	name := strings.ToUpper(e.TypeName)
	switch name {
	case "DECIMAL", "DEC", "NUMERIC":
		return decimalType(e.Children)
	case "LIST":
		if len(e.Children) == 1 {
			return plan.ListOf(typeOf(e.Children[0]))
		}
	case "STRUCT", "ROW":
		fields := make([]plan.Field, len(e.Children))
		for i, c := range e.Children {
			if fields[i] = (plan.Field{Name: c.Alias, Type: typeOf(c)}); c.Alias == "" {
				refuse("a struct with unnamed fields")
			}
		}
		return plan.StructOf(fields...)
	case "VARCHAR", "TEXT", "STRING", "CHAR", "BPCHAR", "NVARCHAR":
		// The host ignores a length.
		if !slices.ContainsFunc(e.Children, func(c *syntax.Expr) bool { return c.Literal.Kind != "INTEGER" }) {
			return plan.Varchar
		}
	}
	if t := plainType(name); t != "" && len(e.Children) == 0 {
		return t
	}
	refuse("the type %s", name)
	return ""
}

func plainType(name string) plan.Type {
	switch name {
	case "BOOLEAN", "BOOL", "LOGICAL":
		return plan.Boolean
	case "TINYINT", "INT1":
		return tinyInt
	case "SMALLINT", "INT2", "INT16", "SHORT":
		return plan.SmallInt
	case "INTEGER", "INT", "INT4", "INT32", "SIGNED":
		return plan.Integer
	case "BIGINT", "INT8", "INT64", "LONG":
		return plan.BigInt
	case "HUGEINT", "INT128":
		return hugeInt
	case "DOUBLE", "FLOAT8":
		return plan.Double
	case "DATE":
		return plan.Date
	case "TIMESTAMP", "DATETIME", "TIMESTAMP_US":
		return plan.Timestamp
	case "VARIANT":
		return plan.Variant
	case "NULL":
		return nullType
	}
	return ""
}

func decimalType(params []*syntax.Expr) plan.Type {
	if len(params) == 0 {
		return plan.DecimalOf(18, 3)
	}
	var n [2]int
	for i, p := range params {
		value, err := strconv.Atoi(p.Literal.Text)
		if err != nil || i > 1 {
			refuse("a DECIMAL whose digits are not plain numbers")
		}
		n[i] = value
	}
	return plan.DecimalOf(n[0], n[1])
}

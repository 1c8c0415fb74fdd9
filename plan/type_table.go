package plan

import (
	"slices"
	"strings"
)

// TypeInfo is one row of the type table. Rows are shared: do not modify them.
type TypeInfo struct {
	// Type is the type, or an example of it if it has parameters.
	Type Type
	Kind Kind
	// Features are those of a case that holds the type.
	Features []Feature

	// prefix and suffix recognise a type with parameters.
	prefix, suffix string
	// bits is an integer's width, and digits the most that a value has before the point.
	bits, digits int
	// inexact types have values that are equal but not identical.
	inexact      bool
	incomparable bool
}

// typeTable has the list first of those with parameters, since a list's spelling starts as its element's.
var typeTable = []*TypeInfo{
	{Type: Boolean, Kind: KindBool, digits: 1},
	{Type: SmallInt, Kind: KindInt, bits: 16, digits: 5},
	{Type: Integer, Kind: KindInt, bits: 32, digits: 10},
	{Type: BigInt, Kind: KindInt, bits: 64, digits: 19},
	{Type: Double, Kind: KindDouble, Features: []Feature{"double"}, inexact: true},
	{Type: Varchar, Kind: KindText, Features: []Feature{"varchar"}},
	{Type: NoCase, Kind: KindText, Features: []Feature{"varchar", "collation"}, inexact: true},
	{Type: Date, Kind: KindDate, Features: []Feature{"date"}},
	{Type: Timestamp, Kind: KindTimestamp, Features: []Feature{"timestamp"}},
	{Type: Variant, Kind: KindVariant, Features: []Feature{"variant"}, incomparable: true},
	{Type: ListOf(Integer), Kind: KindList, Features: []Feature{"list"}, suffix: "[]"},
	{Type: DecimalOf(9, 2), Kind: KindDecimal, Features: []Feature{"decimal"}, prefix: "DECIMAL("},
	{Type: StructOf(Field{"x", Integer}), Kind: KindStruct, Features: []Feature{"struct"}, prefix: "STRUCT("},
}

var unknownType = &TypeInfo{Kind: KindOpaque}

// Types returns the type table.
func Types() []*TypeInfo { return slices.Clone(typeTable) }

// Info returns t's row of the type table. That of an unknown type has KindOpaque.
func (t Type) Info() *TypeInfo {
	if t == "" {
		return unknownType
	}
	for _, row := range plainTypes[t.bucket()] {
		if row.Type == t {
			return row
		}
	}
	for _, row := range parameterizedTypes {
		if row.spells(string(t)) {
			return row
		}
	}
	return unknownType
}

func (row *TypeInfo) spells(t string) bool {
	return strings.HasPrefix(t, row.prefix) && strings.HasSuffix(t, row.suffix)
}

// Nearly every step on a plan asks for a type's kind, and a map would be too slow for that.
const typeBuckets = 64

var plainTypes, parameterizedTypes = indexTypes()

func (t Type) bucket() int { return (int(t[0]) + int(t[len(t)-1]) + len(t)) % typeBuckets }

func indexTypes() (plain [typeBuckets][]*TypeInfo, parameterized []*TypeInfo) {
	for _, row := range typeTable {
		if row.prefix+row.suffix != "" {
			parameterized = append(parameterized, row)
		} else {
			plain[row.Type.bucket()] = append(plain[row.Type.bucket()], row)
		}
	}
	return plain, parameterized
}

package scan

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"github.com/planfuzz/planfuzz/plan"
)

const decimalBytes = 16

// nodeOf returns the Parquet type that stores t.
func nodeOf(t plan.Type) parquet.Node {
	switch t {
	case plan.SmallInt:
		return parquet.Int(16)
	case plan.Integer:
		return parquet.Int(32)
	}
	switch t.Kind() {
	case plan.KindBool:
		return parquet.Leaf(parquet.BooleanType)
	case plan.KindInt:
		return parquet.Int(64)
	case plan.KindDouble:
		return parquet.Leaf(parquet.DoubleType)
	case plan.KindDecimal:
		precision, scale := t.Digits()
		return parquet.Decimal(scale, precision, parquet.FixedLenByteArrayType(decimalBytes))
	case plan.KindDate:
		return parquet.Date()
	case plan.KindTimestamp:
		return parquet.TimestampAdjusted(parquet.Microsecond, false)
	case plan.KindList:
		return parquet.List(parquet.Optional(nodeOf(t.Elem())))
	case plan.KindVariant:
		return parquet.Variant()
	case plan.KindStruct:
		return recordOf(t.Fields())
	}
	return parquet.String()
}

// record is a group whose fields keep their order. A plain one sorts them by name.
type record struct {
	parquet.Group
	order []plan.Field
}

func recordOf(fields []plan.Field) record {
	r := record{parquet.Group{}, fields}
	for _, f := range fields {
		r.Group[f.Name] = parquet.Optional(nodeOf(f.Type))
	}
	return r
}

func (r record) Fields() []parquet.Field {
	fields := r.Group.Fields()
	slices.SortFunc(fields, func(a, b parquet.Field) int {
		return fieldIndex(r.order, a.Name()) - fieldIndex(r.order, b.Name())
	})
	return fields
}

// annotation returns a node's logical type, or nil.
func annotation(n parquet.Node) format.LogicalTypeValue {
	if t := n.Type().LogicalType(); t != nil {
		return t.Value
	}
	return nil
}

func isVariant(n parquet.Node) bool {
	_, is := annotation(n).(*format.VariantType)
	return is
}

func isList(n parquet.Node) bool {
	_, is := annotation(n).(*format.ListType)
	return is
}

// physical returns v, which is not NULL, as a leaf stores it.
func physical(leaf parquet.Node, v plan.Value) parquet.Value {
	switch leaf.Type().Kind() {
	case parquet.Boolean:
		return parquet.BooleanValue(v.IsTrue())
	case parquet.Int32:
		return parquet.Int32Value(int32(v.Int()))
	case parquet.Int64:
		return parquet.Int64Value(v.Int())
	case parquet.Double:
		return parquet.DoubleValue(v.Float())
	case parquet.FixedLenByteArray:
		sign := binary.BigEndian.AppendUint64(make([]byte, 0, decimalBytes), uint64(v.Int()>>63))
		return parquet.FixedLenByteArrayValue(binary.BigEndian.AppendUint64(sign, uint64(v.Int())))
	}
	return parquet.ByteArrayValue([]byte(v.Text()))
}

// logical reverses [physical].
func logical(leaf parquet.Node, v parquet.Value) (plan.Value, error) {
	switch t := annotation(leaf).(type) {
	case *format.DecimalType:
		return plan.Decimal(int64(binary.BigEndian.Uint64(v.ByteArray()[decimalBytes-8:])), int(t.Scale)), nil
	case *format.DateType:
		return plan.Days(int64(v.Int32())), nil
	case *format.TimestampType:
		return plan.Micros(v.Int64()), nil
	}
	switch v.Kind() {
	case parquet.Boolean:
		return plan.Bool(v.Boolean()), nil
	case parquet.Int32:
		return plan.Int(int64(v.Int32())), nil
	case parquet.Int64:
		return plan.Int(v.Int64()), nil
	case parquet.Double:
		return plan.Float(v.Double()), nil
	case parquet.ByteArray:
		return plan.Text(string(v.ByteArray())), nil
	}
	return plan.Null(), fmt.Errorf("unexpected Parquet type %s", leaf.Type())
}

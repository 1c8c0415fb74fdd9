package scan

import (
	"errors"
	"fmt"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/decimal"
	"github.com/apache/arrow-go/v18/arrow/decimal128"
	"github.com/apache/arrow-go/v18/parquet/variant"

	"github.com/planfuzz/planfuzz/plan"
)

// encoder writes the parts of one variant in Parquet's binary encoding. They
// share one dictionary of member names.
type encoder struct {
	variant.Builder
	err error
}

// encode returns the bytes of v, as text.
func (e *encoder) encode(v plan.Value) plan.Value {
	start := e.Offset()
	e.err = errors.Join(e.err, e.write(v))
	return plan.Text(string(e.BuildWithoutMeta()[start:]))
}

// metadata returns the bytes of the dictionary, as text.
func (e *encoder) metadata() plan.Value {
	e.encode(plan.Null()) // Build wants a value, and all may have been shredded.
	built, err := e.Build()
	e.err = errors.Join(e.err, err)
	return plan.Text(string(built.Metadata().Bytes()))
}

func (e *encoder) write(v plan.Value) error {
	switch v = v.Unwrap(); v.Kind() {
	case plan.KindNull:
		return e.AppendNull()
	case plan.KindBool:
		return e.AppendBool(v.IsTrue())
	case plan.KindInt:
		return e.AppendInt(v.Int())
	case plan.KindDouble:
		return e.AppendFloat64(v.Float())
	case plan.KindDecimal:
		return e.AppendDecimal16(uint8(v.Scale()), decimal128.FromI64(v.Int()))
	case plan.KindText:
		return e.AppendString(v.Text())
	case plan.KindDate:
		return e.AppendDate(arrow.Date32(v.Int()))
	case plan.KindTimestamp:
		return e.AppendTimestamp(arrow.Timestamp(v.Int()), true, false)
	case plan.KindStruct, plan.KindList:
		return e.writeNested(v)
	}
	return fmt.Errorf("a variant cannot hold %s", v)
}

func (e *encoder) writeNested(v plan.Value) error {
	start := e.Offset()
	var fields []variant.FieldEntry
	var offsets []int
	for i, item := range v.Items() {
		if v.Kind() == plan.KindStruct {
			fields = append(fields, e.NextField(start, v.Names()[i]))
		} else {
			offsets = append(offsets, e.NextElement(start))
		}
		if err := e.write(item); err != nil {
			return err
		}
	}
	if v.Kind() == plan.KindStruct {
		return e.FinishObject(start, fields)
	}
	return e.FinishArray(start, offsets)
}

// decodeBytes reads what [encoder.encode] wrote. NULL stays NULL.
func decodeBytes(metadata variant.Metadata, encoded plan.Value) (plan.Value, error) {
	if encoded.IsNull() {
		return encoded, nil
	}
	v, err := variant.NewWithMetadata(metadata, []byte(encoded.Text()))
	if err != nil {
		return plan.Null(), err
	}
	return decode(v)
}

func decode(v variant.Value) (plan.Value, error) {
	var names []string
	var items []plan.Value
	var errs []error
	add := func(v variant.Value) {
		item, err := decode(v)
		items, errs = append(items, item), append(errs, err)
	}
	switch nested := v.Value().(type) {
	case variant.ObjectValue:
		for name, member := range nested.Values() {
			names = append(names, name)
			add(member)
		}
		return plan.Struct(names, items), errors.Join(errs...)
	case variant.ArrayValue:
		for element := range nested.Values() {
			add(element)
		}
		return plan.List(items...), errors.Join(errs...)
	}
	return decodeScalar(v)
}

func decodeScalar(v variant.Value) (plan.Value, error) {
	switch x := v.Value().(type) {
	case nil:
		return plan.Null(), nil
	case bool:
		return plan.Bool(x), nil
	case int8:
		return plan.Int(int64(x)), nil
	case int16:
		return plan.Int(int64(x)), nil
	case int32:
		return plan.Int(int64(x)), nil
	case int64:
		return plan.Int(x), nil
	case float64:
		return plan.Float(x), nil
	case string:
		return plan.Text(x), nil
	case arrow.Date32:
		return plan.Days(int64(x)), nil
	case arrow.Timestamp:
		return plan.Micros(int64(x)), nil
	case variant.DecimalValue[decimal.Decimal128]:
		if n, ok := x.Value.(decimal.Decimal128); ok {
			return plan.Decimal(int64(n.LowBits()), int(x.Scale)), nil
		}
	}
	return plan.Null(), fmt.Errorf("unexpected value %s in a variant", v)
}

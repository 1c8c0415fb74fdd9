package scan

import (
	"errors"
	"fmt"

	"github.com/parquet-go/parquet-go/variant"

	"github.com/planfuzz/planfuzz/plan"
)

// encoder writes the parts of one variant in Parquet's binary encoding. They
// share one dictionary of member names.
type encoder struct {
	names variant.MetadataBuilder
	err   error
}

// encode returns the bytes of v, as text.
func (e *encoder) encode(v plan.Value) plan.Value {
	return plan.Text(string(variant.Encode(&e.names, e.convert(v))))
}

// metadata returns the bytes of the dictionary, as text.
func (e *encoder) metadata() plan.Value {
	return plan.Text(string(e.names.AppendTo(nil)))
}

func (e *encoder) convert(v plan.Value) variant.Value {
	switch v = v.Unwrap(); v.Kind() {
	case plan.KindNull:
		return variant.Null()
	case plan.KindBool:
		return variant.Bool(v.IsTrue())
	case plan.KindInt:
		return variant.Int64(v.Int())
	case plan.KindDouble:
		return variant.Double(v.Float())
	case plan.KindDecimal:
		return variant.Decimal8(v.Int(), byte(v.Scale()))
	case plan.KindText:
		return variant.String(v.Text())
	case plan.KindDate:
		return variant.Date(int32(v.Int()))
	case plan.KindTimestamp:
		return variant.TimestampNTZ(v.Int())
	case plan.KindStruct:
		fields := make([]variant.Field, len(v.Items()))
		for i, item := range v.Items() {
			fields[i] = variant.Field{Name: v.Names()[i], Value: e.convert(item)}
		}
		return variant.MakeObject(fields)
	case plan.KindList:
		elements := make([]variant.Value, len(v.Items()))
		for i, item := range v.Items() {
			elements[i] = e.convert(item)
		}
		return variant.MakeArray(elements)
	}
	e.err = errors.Join(e.err, fmt.Errorf("a variant cannot hold %s", v))
	return variant.Null()
}

// decodeBytes reads what [encoder.encode] wrote. NULL stays NULL.
func decodeBytes(metadata variant.Metadata, encoded plan.Value) (plan.Value, error) {
	if encoded.IsNull() {
		return encoded, nil
	}
	v, err := variant.Decode(metadata, []byte(encoded.Text()))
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
	switch v.Basic() {
	case variant.BasicObject:
		for _, member := range v.ObjectValue().Fields {
			names = append(names, member.Name)
			add(member.Value)
		}
		return plan.Struct(names, items), errors.Join(errs...)
	case variant.BasicArray:
		for _, element := range v.ArrayValue().Elements {
			add(element)
		}
		return plan.List(items...), errors.Join(errs...)
	case variant.BasicShortString:
		return plan.Text(v.Str()), nil
	}
	return decodeScalar(v)
}

func decodeScalar(v variant.Value) (plan.Value, error) {
	switch v.Type() {
	case variant.PrimitiveNull:
		return plan.Null(), nil
	case variant.PrimitiveTrue, variant.PrimitiveFalse:
		return plan.Bool(v.BoolValue()), nil
	case variant.PrimitiveInt64:
		return plan.Int(v.Int()), nil
	case variant.PrimitiveDouble:
		return plan.Float(v.FloatValue()), nil
	case variant.PrimitiveString:
		return plan.Text(v.Str()), nil
	case variant.PrimitiveDate:
		return plan.Days(v.Int()), nil
	case variant.PrimitiveTimestampNTZ:
		return plan.Micros(v.Int()), nil
	case variant.PrimitiveDecimal8:
		return plan.Decimal(v.Int(), int(v.Scale())), nil
	}
	return plan.Null(), fmt.Errorf("unexpected value %v in a variant", v.GoValue())
}

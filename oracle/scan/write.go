package scan

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/decimal128"
	"github.com/apache/arrow-go/v18/arrow/extensions"
	"github.com/apache/arrow-go/v18/arrow/memory"
	"github.com/apache/arrow-go/v18/parquet"
	"github.com/apache/arrow-go/v18/parquet/pqarrow"

	"github.com/planfuzz/planfuzz/plan"
)

// writeParquet returns the bytes of a file with the given layout.
func writeParquet(f *plan.File) ([]byte, error) {
	fields := make([]arrow.Field, len(f.Columns))
	shredded := make([][]plan.Shredding, len(f.Columns))
	for i, c := range f.Columns {
		fields[i] = arrow.Field{Name: c.Name, Type: arrowType(c.Type), Nullable: true}
		if shredded[i] = shreddingOf(f, c); len(shredded[i]) > 0 {
			fields[i].Type = shreddedType(shredded[i])
		}
	}
	schema := arrow.NewSchema(fields, nil)
	props := parquet.NewWriterProperties(
		parquet.WithStats(!f.NoStatistics),
		parquet.WithDictionaryDefault(false),
	)
	var out bytes.Buffer
	w, err := pqarrow.NewFileWriter(schema, &out, props, pqarrow.DefaultWriterProps())
	if err != nil {
		return nil, err
	}
	size := f.RowGroup
	if size <= 0 {
		size = max(len(f.Rows), 1)
	}
	builder := array.NewRecordBuilder(memory.DefaultAllocator, schema)
	defer builder.Release()
	for rows := range slices.Chunk(f.Rows, size) {
		if err = writeGroup(w, builder, rows, shredded); err != nil {
			break
		}
	}
	err = errors.Join(err, w.Close())
	return out.Bytes(), err
}

func writeGroup(w *pqarrow.FileWriter, b *array.RecordBuilder, rows []plan.Row, shredded [][]plan.Shredding) error {
	for _, row := range rows {
		for i, v := range row {
			if err := appendValue(b.Field(i), v, shredded[i]); err != nil {
				return err
			}
		}
	}
	batch := b.NewRecordBatch()
	defer batch.Release()
	return w.Write(batch)
}

func arrowType(t plan.Type) arrow.DataType {
	switch t {
	case plan.SmallInt:
		return arrow.PrimitiveTypes.Int16
	case plan.Integer:
		return arrow.PrimitiveTypes.Int32
	}
	switch t.Kind() {
	case plan.KindBool:
		return arrow.FixedWidthTypes.Boolean
	case plan.KindInt:
		return arrow.PrimitiveTypes.Int64
	case plan.KindDouble:
		return arrow.PrimitiveTypes.Float64
	case plan.KindDecimal:
		precision, scale := t.Digits()
		return &arrow.Decimal128Type{Precision: int32(precision), Scale: int32(scale)}
	case plan.KindDate:
		return arrow.FixedWidthTypes.Date32
	case plan.KindTimestamp:
		return &arrow.TimestampType{Unit: arrow.Microsecond}
	case plan.KindList:
		return arrow.ListOf(arrowType(t.Elem()))
	case plan.KindVariant:
		return extensions.NewDefaultVariantType()
	case plan.KindStruct:
		var fields []arrow.Field
		for _, f := range t.Fields() {
			fields = append(fields, arrow.Field{Name: f.Name, Type: arrowType(f.Type), Nullable: true})
		}
		return arrow.StructOf(fields...)
	}
	return arrow.BinaryTypes.String
}

func appendValue(b array.Builder, v plan.Value, shredded []plan.Shredding) error {
	if variants, ok := b.(*extensions.VariantBuilder); ok {
		stored, err := shred(v, shredded)
		if err != nil {
			return err
		}
		b, v = variants.StorageBuilder(), stored
	}
	if v.IsNull() {
		b.AppendNull()
		return nil
	}
	switch b := b.(type) {
	case *array.StructBuilder:
		b.Append(true)
		for i, f := range b.Type().(*arrow.StructType).Fields() {
			if err := appendValue(b.FieldBuilder(i), v.Member(f.Name), nil); err != nil {
				return err
			}
		}
	case *array.ListBuilder:
		b.Append(true)
		for _, item := range v.Items() {
			if err := appendValue(b.ValueBuilder(), item, nil); err != nil {
				return err
			}
		}
	default:
		return appendScalar(b, v)
	}
	return nil
}

func appendScalar(b array.Builder, v plan.Value) error {
	switch b := b.(type) {
	case *array.BooleanBuilder:
		b.Append(v.IsTrue())
	case *array.Int16Builder:
		b.Append(int16(v.Int()))
	case *array.Int32Builder:
		b.Append(int32(v.Int()))
	case *array.Int64Builder:
		b.Append(v.Int())
	case *array.Float64Builder:
		b.Append(v.Float())
	case *array.Decimal128Builder:
		b.Append(decimal128.FromI64(v.Int()))
	case *array.StringBuilder:
		b.Append(v.Text())
	case *array.BinaryBuilder:
		b.AppendString(v.Text())
	case *array.Date32Builder:
		b.Append(arrow.Date32(v.Int()))
	case *array.TimestampBuilder:
		b.Append(arrow.Timestamp(v.Int()))
	default:
		return fmt.Errorf("cannot store %s as %s", v, b.Type())
	}
	return nil
}

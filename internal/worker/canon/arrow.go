package canon

import (
	"bytes"
	"fmt"
	"math/big"
	"strings"
	"time"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/ipc"

	"github.com/planfuzz/planfuzz/plan"
)

// Arrow returns the rows of any number of Arrow IPC streams, laid end to end.
func Arrow(streams []byte) (rows []plan.Row, err error) {
	defer func() {
		// Arrow checks no offsets, and the stream comes from another program.
		if r := recover(); r != nil {
			rows, err = nil, fmt.Errorf("bad Arrow stream: %v", r)
		}
	}()
	rows = []plan.Row{}
	for in := bytes.NewReader(streams); in.Len() > 0; {
		if rows, err = appendStream(rows, in); err != nil {
			return nil, fmt.Errorf("bad Arrow stream: %w", err)
		}
	}
	return rows, nil
}

func appendStream(rows []plan.Row, in *bytes.Reader) ([]plan.Row, error) {
	reader, err := ipc.NewReader(in)
	if err != nil {
		return nil, err
	}
	defer reader.Release()
	for reader.Next() {
		batch := reader.RecordBatch()
		for i := range int(batch.NumRows()) {
			rows = append(rows, cells(batch.Columns(), i))
		}
	}
	return rows, reader.Err()
}

func cells(columns []arrow.Array, i int) []plan.Value {
	values := make([]plan.Value, len(columns))
	for c, column := range columns {
		values[c] = cell(column, i)
	}
	return values
}

func cell(column arrow.Array, i int) plan.Value {
	if column.DataType().ID() == arrow.NULL || column.IsNull(i) {
		return plan.Null()
	}
	switch a := column.(type) {
	case *array.Boolean:
		return plan.Bool(a.Value(i))
	case *array.Int8:
		return plan.Int(int64(a.Value(i)))
	case *array.Int16:
		return plan.Int(int64(a.Value(i)))
	case *array.Int32:
		return plan.Int(int64(a.Value(i)))
	case *array.Int64:
		return plan.Int(a.Value(i))
	case *array.Uint8:
		return Uint(uint64(a.Value(i)))
	case *array.Uint16:
		return Uint(uint64(a.Value(i)))
	case *array.Uint32:
		return Uint(uint64(a.Value(i)))
	case *array.Uint64:
		return Uint(a.Value(i))
	case *array.Float16:
		return plan.Float(float64(a.Value(i).Float32()))
	case *array.Float32:
		return plan.Float(float64(a.Value(i)))
	case *array.Float64:
		return plan.Float(a.Value(i))
	case *array.Decimal32:
		return scaled(a, big.NewInt(int64(a.Value(i))))
	case *array.Decimal64:
		return scaled(a, big.NewInt(int64(a.Value(i))))
	case *array.Decimal128:
		return scaled(a, a.Value(i).BigInt())
	case *array.Decimal256:
		return scaled(a, a.Value(i).BigInt())
	case interface{ Value(int) string }:
		return plan.Text(strings.Clone(a.Value(i)))
	case interface{ Value(int) []byte }:
		return Blob(a.Value(i))
	case array.ListLike:
		start, end := a.ValueOffsets(i)
		items := make([]plan.Value, end-start)
		for j := range items {
			if items[j] = cell(a.ListValues(), int(start)+j); a.DataType().ID() == arrow.MAP {
				items[j] = Entry(items[j].Items()[0], items[j].Items()[1])
			}
		}
		return plan.List(items...)
	case *array.Struct:
		names, items := make([]string, a.NumField()), make([]plan.Value, a.NumField())
		for j, field := range a.DataType().(*arrow.StructType).Fields() {
			names[j], items[j] = field.Name, cell(a.Field(j), i)
		}
		return plan.Struct(names, items)
	}
	return indirect(column, i)
}

func scaled(column arrow.Array, unscaled *big.Int) plan.Value {
	return Decimal(unscaled, int(column.DataType().(arrow.DecimalType).GetScale()))
}

// indirect reads the encodings that point into another array.
func indirect(column arrow.Array, i int) plan.Value {
	switch a := column.(type) {
	case *array.Dictionary:
		return cell(a.Dictionary(), a.GetValueIndex(i))
	case *array.RunEndEncoded:
		return cell(a.Values(), a.GetPhysicalIndex(i))
	case *array.SparseUnion:
		return cell(a.Field(a.ChildID(i)), i)
	case *array.DenseUnion:
		return cell(a.Field(a.ChildID(i)), int(a.ValueOffset(i)))
	case array.ExtensionArray:
		return cell(a.Storage(), i)
	}
	return temporal(column, i)
}

func temporal(column arrow.Array, i int) plan.Value {
	var unit arrow.TimeUnit
	if t, ok := column.DataType().(arrow.TemporalWithUnit); ok {
		unit = t.TimeUnit()
	}
	switch a := column.(type) {
	case *array.Date32:
		return plan.Days(int64(a.Value(i)))
	case *array.Date64:
		return Date(a.Value(i).ToTime())
	case *array.Timestamp:
		return Timestamp(a.Value(i).ToTime(unit))
	case *array.Time32:
		return Clock(time.Duration(a.Value(i)) * unit.Multiplier())
	case *array.Time64:
		return Clock(time.Duration(a.Value(i)) * unit.Multiplier())
	case *array.Duration:
		n, perSecond := int64(a.Value(i)), int64(time.Second/unit.Multiplier())
		return Interval(0, 0, n/perSecond, n%perSecond*int64(unit.Multiplier()))
	case *array.MonthInterval:
		return Interval(int64(a.Value(i)), 0, 0, 0)
	case *array.DayTimeInterval:
		v := a.Value(i)
		return Interval(0, int64(v.Days), int64(v.Milliseconds/1e3), int64(v.Milliseconds%1e3)*1e6)
	case *array.MonthDayNanoInterval:
		v := a.Value(i)
		return Interval(int64(v.Months), int64(v.Days), v.Nanoseconds/1e9, v.Nanoseconds%1e9)
	}
	return plan.Opaque(column.ValueStr(i))
}
